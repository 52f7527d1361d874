image:
  # Build it from deploy/Dockerfile, and push it where the cluster can pull it.
  repository: kepbot
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Secrets that you have made, whose keys are variables such as KEPBOT_SLACK_BOT_TOKEN.
existingSecrets: []

# Other variables, such as KEPBOT_MATRIX_HOMESERVER or https_proxy.
env:
  KEPBOT_LOG_FORMAT: json

persistence:
  # A claim of your own, instead of one that the chart makes.
  existingClaim: ""
  storageClass: ""
  size: 1Gi

# From docs/figures.md: the requests cover a question a second, and a sync beside the bot.
# The limit leaves room for a sync and its git processes.
resources:
  requests:
    cpu: 20m
    memory: 96Mi
  limits:
    memory: 512Mi

podAnnotations: {}
nodeSelector: {}
tolerations: []

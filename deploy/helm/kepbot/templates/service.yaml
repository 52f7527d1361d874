apiVersion: v1
kind: Service
metadata:
  name: {{ include "kepbot.name" . }}
  labels: {{- include "kepbot.labels" . | nindent 4 }}
spec:
  selector: {{- include "kepbot.labels" . | nindent 4 }}
  ports:
    - {name: http, port: 9753, targetPort: http}

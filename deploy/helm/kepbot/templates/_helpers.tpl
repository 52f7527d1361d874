{{- define "kepbot.name" -}}
{{- if contains "kepbot" .Release.Name }}{{ .Release.Name }}{{ else }}{{ .Release.Name }}-kepbot{{ end }}
{{- end }}

{{- define "kepbot.labels" -}}
app.kubernetes.io/name: kepbot
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

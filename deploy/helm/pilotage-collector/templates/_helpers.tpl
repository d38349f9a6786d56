{{- /* A CronJob's name can have 52 characters. */ -}}
{{- define "collector.name" -}}
{{- $name := contains "collect" .Release.Name | ternary .Release.Name (printf "%s-collector" .Release.Name) -}}
{{- $name | trunc 52 | trimSuffix "-" -}}
{{- end -}}

{{- define "collector.labels" -}}
app.kubernetes.io/name: pilotage-collector
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- /* One of the 360 minutes in six hours. */ -}}
{{- define "collector.schedule" -}}
{{- $slot := mod (.Values.cluster | toString | sha256sum | trunc 8 | printf "0x%s" | int64) 360 -}}
{{- printf "%d %d-23/6 * * *" (mod $slot 60) (div $slot 60) -}}
{{- end -}}

{{- /* The objects of collect-role.yaml, under this release's name and in its namespace. */ -}}
{{- $name := include "collector.name" . }}
{{- range .Files.Get "collect-role.yaml" | splitList "\n---\n" }}
{{- $object := replace "pilotage-collect" $name . | fromYaml }}
{{- if ne $object.kind "Namespace" }}
{{- $_ := set $object.metadata "labels" (include "collector.labels" $ | fromYaml) }}
{{- if eq $object.kind "ServiceAccount" }}
{{- $_ := set $object.metadata "namespace" $.Release.Namespace }}
{{- end }}
{{- range $object.subjects }}
{{- $_ := set . "namespace" $.Release.Namespace }}
{{- end }}
---
{{ toYaml $object }}
{{- end }}
{{- end }}

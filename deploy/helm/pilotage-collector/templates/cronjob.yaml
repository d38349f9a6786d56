apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ include "collector.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "collector.labels" . | nindent 4 }}
spec:
  schedule: &schedule {{ .Values.schedule | default (include "collector.schedule" .) | quote }}
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 1
  jobTemplate:
    spec:
      activeDeadlineSeconds: {{ int .Values.deadlineSeconds }}
      backoffLimit: 3
      template:
        metadata:
          labels: {{- include "collector.labels" . | nindent 12 }}
            {{- with .Values.podLabels }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          {{- with .Values.podAnnotations }}
          annotations: {{- toYaml . | nindent 12 }}
          {{- end }}
        spec:
          serviceAccountName: {{ include "collector.name" . }}
          restartPolicy: Never
          enableServiceLinks: false
          {{- with .Values.image.pullSecrets }}
          imagePullSecrets: {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.nodeSelector }}
          nodeSelector: {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with .Values.tolerations }}
          tolerations: {{- toYaml . | nindent 12 }}
          {{- end }}
          # The image's user is 1000. None is named here, so that OpenShift can choose its own.
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: collect
              image: "{{ required "Set image.repository to where you pushed Pilotage's image." .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
              args:
                - collect
                - --push
                - --schedule
                - *schedule
                - {{ required "Set cluster to this cluster's name in Pilotage." .Values.cluster | printf "--cluster=%v" | quote }}
                {{- if .Values.create }}
                - --create
                {{- end }}
              env:
                {{- with .Values.env }}
                {{- toYaml . | nindent 16 }}
                {{- end }}
                - name: PILOTAGE_URL
                  value: {{ required "Set url to Pilotage's address." .Values.url | quote }}
                - name: PILOTAGE_TOKEN
                  valueFrom:
                    secretKeyRef:
                      name: {{ .Values.token.secretName | quote }}
                      key: {{ .Values.token.key | quote }}
                {{- with .Values.proxy }}
                - name: {{ hasPrefix "https:" $.Values.url | ternary "HTTPS_PROXY" "HTTP_PROXY" }}
                  value: {{ quote . }}
                - name: NO_PROXY
                  value: $(KUBERNETES_SERVICE_HOST)
                {{- end }}
                {{- if .Values.ca.configMapName }}
                - name: NODE_EXTRA_CA_CERTS
                  value: {{ printf "/etc/pilotage/ca/%s" .Values.ca.key | quote }}
                {{- end }}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              terminationMessagePolicy: FallbackToLogsOnError
              resources: {{- toYaml .Values.resources | nindent 16 }}
          {{- with .Values.ca.configMapName }}
              volumeMounts:
                - name: ca
                  mountPath: /etc/pilotage/ca
                  readOnly: true
          volumes:
            - name: ca
              configMap:
                name: {{ quote . }}
          {{- end }}

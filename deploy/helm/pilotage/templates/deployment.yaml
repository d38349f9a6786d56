apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "pilotage.name" . }}
  labels: {{- include "pilotage.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "pilotage.selector" . | nindent 6 }}
  # Two versions never run on one schema.
  strategy:
    type: Recreate
  template:
    metadata:
      labels: {{- include "pilotage.labels" . | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: pilotage
          image: "{{ required "Set image.repository to where you pushed the image." .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          ports:
            - name: http
              containerPort: 3000
          env:
            - name: PILOTAGE_URL
              value: {{ required "Set url to the address that people open." .Values.url | quote }}
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef:
                  name: {{ required "Set database.secretName to the Secret with the database's URL." .Values.database.secretName | quote }}
                  key: {{ .Values.database.key | quote }}
            {{- if .Values.smtp.secretName }}
            - name: PILOTAGE_SMTP_URL
              valueFrom:
                secretKeyRef:
                  name: {{ .Values.smtp.secretName | quote }}
                  key: {{ .Values.smtp.key | quote }}
            - name: PILOTAGE_SMTP_FROM
              value: {{ .Values.smtp.from | quote }}
            {{- end }}
            {{- with .Values.env }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          readinessProbe:
            httpGet:
              # A full disk must not take the pods away: people can still read, and are told why they can't save.
              path: /api/health?for=reading
              port: http
            periodSeconds: 5
            timeoutSeconds: 5
          # Not /api/health, which fails with the database down. A restart would not help with that.
          livenessProbe:
            tcpSocket:
              port: http
            failureThreshold: 6
          resources: {{- toYaml .Values.resources | nindent 12 }}
          volumeMounts:
            - name: tmp
              mountPath: /tmp
            {{- with .Values.volumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {}
        {{- with .Values.volumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}

# The collector without Helm, as its chart writes it. It needs collect-role.yaml, and a Secret with the token: see
# docs/collector.md. Set the image, the cluster's name and Pilotage's address, and give each cluster a minute of its own.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: pilotage-collect
  namespace: "pilotage"
  labels:
    app.kubernetes.io/name: pilotage-collector
    app.kubernetes.io/instance: "pilotage-collect"
spec:
  schedule: &schedule "29 1-23/6 * * *"
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 3600
  successfulJobsHistoryLimit: 1
  failedJobsHistoryLimit: 1
  jobTemplate:
    spec:
      activeDeadlineSeconds: 1800
      backoffLimit: 3
      template:
        metadata:
          labels:
            app.kubernetes.io/name: pilotage-collector
            app.kubernetes.io/instance: "pilotage-collect"
        spec:
          serviceAccountName: pilotage-collect
          restartPolicy: Never
          enableServiceLinks: false
          nodeSelector:
            kubernetes.io/os: linux
          # The image's user is 1000. None is named here, so that OpenShift can choose its own.
          securityContext:
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: collect
              image: "registry.example.com/pilotage:0.1.0"
              args:
                - collect
                - --push
                - --schedule
                - *schedule
                - "--cluster=my-cluster"
                - --create
              env:
                - name: PILOTAGE_URL
                  value: "https://pilotage.example.com"
                - name: PILOTAGE_TOKEN
                  valueFrom:
                    secretKeyRef:
                      name: "pilotage-collector"
                      key: "token"
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
              terminationMessagePolicy: FallbackToLogsOnError
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 100m
                  memory: 256Mi


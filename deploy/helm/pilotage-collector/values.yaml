image:
  # Required. The same image as Pilotage's own.
  repository: ''
  # Empty: the chart's appVersion.
  tag: ''
  pullSecrets: []

# Required. Pilotage's address, such as https://pilotage.example.com.
url: ''

# Required. The cluster's name in Pilotage.
cluster: ''

# Make the cluster if the team lacks it, and follow it if it is renamed.
create: true

token:
  # A Secret that holds a push-only token under `key`.
  secretName: pilotage-collector
  key: token

# Empty: every six hours, at a time that follows from the cluster's name, so that a fleet's pushes are spread out.
schedule: ''

# How long a run may take, with its retries.
deadlineSeconds: 1800

ca:
  # A ConfigMap that holds, under `key`, the private certificate authority of Pilotage or of the proxy.
  configMapName: ''
  key: ca.crt

# The way to Pilotage, such as http://proxy.example.com:3128. It may refer to a password in `env`, as $(NAME).
proxy: ''

# As a container's `env`.
env: []

podLabels: {}
podAnnotations: {}
nodeSelector:
  kubernetes.io/os: linux
tolerations: []

resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    memory: 1Gi

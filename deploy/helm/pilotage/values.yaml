image:
  # Required. Build the Dockerfile and push the image to a registry of yours.
  repository: ''
  # Empty: the chart's appVersion.
  tag: ''
  pullSecrets: []

# Required. The address that people open, such as https://pilotage.example.com.
url: ''

database:
  # Required. A Secret that holds the postgresql:// URL under `key`.
  secretName: ''
  key: url

smtp:
  # A Secret that holds the smtp:// or smtps:// URL under `key`. Empty: no mail is sent. See docs/mail.md.
  secretName: ''
  key: url
  from: ''

replicas: 2

# More settings, as a container's `env`. See docs/operations.md.
env: []

# For a mirror, or a private certificate authority.
volumes: []
volumeMounts: []

# For the host in `url`.
ingress:
  enabled: false
  className: ''
  annotations: {}
  tlsSecretName: ''

resources:
  requests:
    cpu: 250m
    memory: 512Mi
  limits:
    memory: 2Gi

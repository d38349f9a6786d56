# One job for each team, since a token is one team's. The rules expect jobs whose names start with "pilotage".
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: pilotage
    metrics_path: /api/v1/metrics
    scheme: https
    scrape_interval: 1m
    # Keeps Pilotage's "cluster" label where the target has one of its own.
    honor_labels: true
    authorization:
      # A read-only token, from the team's settings.
      credentials_file: pilotage-token
    static_configs:
      - targets: [pilotage.example.com]

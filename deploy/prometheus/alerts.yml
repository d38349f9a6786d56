# Examples to start from. Group them by alertname in Alertmanager, so that one CVE on a whole fleet is one message.
groups:
  - name: pilotage-findings
    rules:
      - alert: PilotageClusterBlocked
        expr: pilotage_cluster_blockers > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Blockers stop the upgrade of {{ $labels.cluster }}: {{ $value }}'
          description: Fix them, or dismiss them with a reason, on the cluster's page in Pilotage.

      - alert: PilotageBlockerUnconfirmed
        expr: pilotage_cluster_unconfirmed_blockers > 0
        for: 1d
        labels: { severity: info }
        annotations:
          summary: 'Blockers of {{ $labels.cluster }} are unconfirmed: {{ $value }}'
          description: The cluster's page in Pilotage has the command that settles each.

      - alert: PilotageClusterExposed
        expr: max without (severity) (pilotage_cluster_worst_advisory{severity=~"high|critical|unrated"})
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.cluster }} is exposed to an advisory that is high, critical or not rated'
          description: The cluster's page in Pilotage names the patch that closes it.

      - alert: PilotageSupportEnding
        expr: (pilotage_cluster_support_end_timestamp_seconds - time()) / 86400 > 0 < 90
        labels: { severity: info }
        annotations:
          summary: 'Standard support for {{ $labels.cluster }} ends in {{ printf "%.0f" $value }} days'
          description: Plan its upgrade in Pilotage.

      - alert: PilotageSupportEnded
        expr: pilotage_cluster_support_end_timestamp_seconds <= time()
        labels: { severity: warning }
        annotations:
          summary: 'Standard support for {{ $labels.cluster }} has ended'
          description: Upgrade it. It gets no more fixes, or gets them only through extended support.

  # Without these, silence from the rules above could mean that nothing was looked at.
  - name: pilotage-coverage
    rules:
      - alert: PilotageClusterNotChecked
        expr: >-
          max without (verdict) (pilotage_cluster_verdict{verdict=~"unchecked|incomplete"}) == 1
          or pilotage_cluster_snapshot_stale == 1
        for: 1d
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.cluster }} has no snapshot that is both current and complete'
          description: The cluster's page in Pilotage says what is missing.

      - alert: PilotageCollectorQuiet
        expr: pilotage_cluster_collector_quiet == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'The collector of {{ $labels.cluster }} has stopped pushing'
          description: Read the log of its last job, and check that its token still works.

      - alert: PilotageNotesStale
        expr: pilotage_notes_stale == 1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: Pilotage's release notes are not current, so it may not know of an advisory
          description: An administrator can see why at /admin/sync.

      - alert: PilotageNotScraped
        expr: up{job=~"pilotage.*"} == 0 or absent(up{job=~"pilotage.*"})
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Pilotage's metrics can't be read, so its other alerts can't fire
          description: Check that it runs, that the token is not revoked, and that the token's maker is still in the team.

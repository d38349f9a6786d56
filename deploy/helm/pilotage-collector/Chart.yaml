apiVersion: v2
name: pilotage-collector
description: Push this cluster's snapshots to Pilotage on a schedule.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.21.0-0'

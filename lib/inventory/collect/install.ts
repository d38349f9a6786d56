/** The commands that set collection up. They take the token from the environment, so that no history or file gets it. */
export function collectorCommands(url: string): { enrol: string; install: string } {
  return {
    enrol: `pilotage collect --all-contexts --push --url ${url}`,
    install: `kubectl create namespace pilotage
printf %s "\${PILOTAGE_TOKEN:?}" |
  kubectl -n pilotage create secret generic pilotage-collector --from-file=token=/dev/stdin
helm -n pilotage install pilotage-collector deploy/helm/pilotage-collector \\
  --set url=${url} \\
  --set image.repository=YOUR_IMAGE --set cluster=ITS_NAME`,
  };
}

/** Writes every insight of a cluster, with its details, to `insights.json`. Both arguments are shell. */
export function insightsCommand(aws: string, cluster: string): string {
  const ids = `${aws} eks list-insights --cluster-name=${cluster} --query='insights[].id' --output=text`;
  const details = `${aws} eks describe-insight --cluster-name=${cluster} --output=json --id`;
  return `${ids} | xargs -rn1 ${details} > insights.json`;
}

export const INSIGHTS_PAGE = 'https://docs.aws.amazon.com/eks/latest/userguide/cluster-insights.html';

/** What one of EKS's insights is about. */
export interface Topic {
  title: RegExp;
  type: 'api' | 'skew' | 'addon' | 'hazard';
  /** What Pilotage's own findings of the same thing are called. */
  name?: string;
  /** The component whose running instances show the same. */
  component?: string;
  action?: string;
  fix: string;
}

export const TOPICS: Topic[] = [
  {
    title: /^Deprecated APIs/i,
    type: 'api',
    action: 'Find the clients that call a removed API',
    fix: 'Add the output of `aws eks describe-insight`, which names each API, its callers, and when they last called.',
  },
  {
    title: /^kubelet version skew/i,
    type: 'skew',
    name: 'kubelet',
    component: 'kubelet',
    action: 'Upgrade the nodes that are behind the control plane',
    fix: "Bring every node group to the control plane's minor, and recreate older Fargate pods.",
  },
  {
    title: /^kube-proxy version skew/i,
    type: 'skew',
    name: 'kube-proxy',
    component: 'kube-proxy',
    action: "Upgrade kube-proxy to the control plane's minor",
    fix: 'Update the add-on with `aws eks update-addon`, or the image of its DaemonSet if you manage it yourself.',
  },
  {
    title: /^Amazon Linux 2\b/i,
    type: 'hazard',
    name: 'amazon-linux-2',
    component: 'kubelet',
    action: 'Move nodes off Amazon Linux 2',
    fix: 'Replace the node groups with Amazon Linux 2023 or Bottlerocket ones.',
  },
  {
    title: /add-?on version compatibility/i,
    type: 'addon',
    action: 'Update the EKS add-ons that are not compatible',
    fix: '`aws eks describe-addon-versions` lists the versions for a minor, and `aws eks update-addon` installs one.',
  },
  {
    title: /^Cluster health/i,
    type: 'hazard',
    action: "Repair the cluster's health issues",
    fix: '`aws eks describe-cluster --query=cluster.health` names each issue.',
  },
];

export const OTHER_TOPIC: Topic = {
  title: /^/,
  type: 'hazard',
  fix: "Follow the `recommendation` that `aws eks describe-insight` prints. Pilotage doesn't keep it.",
};

/** The EKS add-ons that go by another name here. */
export const ADDON_PRODUCTS = new Map([
  ['vpc-cni', 'aws-vpc-cni'],
  ['snapshot-controller', 'external-snapshotter'],
]);

/** Callers and objects that need no change: EKS's own, and scanners that ask for old APIs on purpose. */
export const HARMLESS =
  /^(kube-(apiserver|controller-manager|scheduler)|kubent|pluto)(\/|$)|^eks[:-]|^podsecuritypolicies\/eks\.privileged$/;

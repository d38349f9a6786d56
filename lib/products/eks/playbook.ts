import { site } from '../kubernetes/pages';
import {
  ADD_ONS_AFTER,
  ADD_ONS_FIRST,
  HEALTHY,
  KUBECTL,
  OPENING,
  REMOVED_APIS,
  SKEW,
  SOAK,
  VERIFY,
  WORKLOAD_BACKUP,
} from '../kubernetes/steps';
import type { Step } from '../step';
import { insightsCommand } from './insights';

const page = site('https://docs.aws.amazon.com/eks/latest/userguide/');
const UPDATE = page('EKS: update a cluster', 'update-cluster.html', '2026-12-31');
const LIFECYCLE = page('EKS: version lifecycle', 'kubernetes-versions.html', '2026-12-31');
const ROLLBACK = page('EKS: roll back a cluster', 'rollback-cluster.html', '2026-12-31');

const AWS = 'aws --region={region}';
const DESCRIBE = `${AWS} eks describe-cluster --name={cluster}`;
const LIST_NODE_GROUPS = `${AWS} eks list-nodegroups --cluster-name={cluster}`;
const NODE_GROUP = '--cluster-name={cluster} --nodegroup-name="$NODE_GROUP"';

const NODES: Step = {
  key: 'nodes',
  phase: 'upgrade',
  proof: { of: 'node-groups', on: 'toMinor' },
  title: 'Move each node group to the newest image for {toMinor}',
  body: 'This drains and replaces every node of the group, and fails if a disruption budget keeps a pod in place. A group with a custom AMI needs a new launch template version instead. Self-managed, hybrid and Karpenter nodes are yours to replace; Auto Mode replaces its own.',
  commands: [
    LIST_NODE_GROUPS,
    `${AWS} eks update-nodegroup-version ${NODE_GROUP} --kubernetes-version={toMinor}`,
  ],
  source: page('EKS: update a managed node group', 'update-managed-node-group.html', '2026-12-31'),
};

export const eks: Step[] = [
  ...OPENING,
  {
    key: 'offered-version',
    phase: 'prepare',
    only: 'new-minor',
    title: 'Check that EKS offers {toMinor}, and until when',
    body: 'Standard support lasts 14 months. The 12 months of extended support after it cost extra for every hour, and end with EKS upgrading the control plane at a time of its own choosing.',
    commands: [`${AWS} eks describe-cluster-versions --cluster-versions {fromMinor} {toMinor}`],
    source: LIFECYCLE,
  },
  ADD_ONS_FIRST,
  {
    key: 'amazon-linux-2',
    phase: 'prepare',
    only: 'new-minor',
    minors: { since: '1.33', until: '1.33' },
    hazard: 'amazon-linux-2',
    title: 'Move nodes off Amazon Linux 2',
    body: 'EKS has no Amazon Linux 2 image for 1.33 or later. Replace each group whose type starts with `AL2_` by one on AL2023 or Bottlerocket. Both use cgroup v2, so try your workloads on them first.',
    commands: [LIST_NODE_GROUPS, `${AWS} eks describe-nodegroup ${NODE_GROUP} --query=nodegroup.amiType`],
    source: page('EKS: the end of Amazon Linux 2 images', 'eks-ami-deprecation-faqs.html', '2026-12-31'),
  },
  {
    ...REMOVED_APIS,
    title: 'Clear the upgrade insights for {toMinor}',
    body: 'They name the clients that call removed APIs, among other things. Add the `insights.json` that this writes as a snapshot, and what fails becomes a finding. EKS refreshes them daily and looks back 30 days, so a caller that you have fixed stays listed for a while.',
    commands: [insightsCommand(AWS, '{cluster}')],
    source: UPDATE,
  },
  {
    ...SKEW,
    body: "Managed and Fargate nodes should match the control plane's minor before it moves. Update node groups that are behind, and recreate older Fargate pods.",
    source: UPDATE,
  },
  {
    key: 'capacity',
    phase: 'preflight',
    only: 'new-minor',
    title: "Check for five free addresses in the cluster's subnets",
    body: 'The new API servers need up to five, in any of the subnets that the cluster was created with. Replacement nodes and their pods need more.',
    commands: [
      `${DESCRIBE} --query=cluster.resourcesVpcConfig.subnetIds`,
      `${AWS} ec2 describe-subnets --subnet-ids="$SUBNET" --query='Subnets[].AvailableIpAddressCount'`,
    ],
    source: UPDATE,
  },
  HEALTHY,
  { ...WORKLOAD_BACKUP, source: page('EKS: back up with AWS Backup', 'integration-backup.html') },
  {
    key: 'control-plane',
    phase: 'upgrade',
    only: 'new-minor',
    pointOfNoReturn: true,
    proof: { of: 'control-plane', on: 'toMinor' },
    title: 'Upgrade the control plane to {toMinor}',
    body: "EKS chooses the patch. The update can't be paused or stopped; wait until it reports `Successful`.\n\n**Way back:** for seven days, and while EKS supports {fromMinor}, the same command with {fromMinor} rolls the control plane back. Take nodes and add-ons back yourself first. Objects in etcd stay as they are.",
    commands: [
      `${AWS} eks update-cluster-version --name={cluster} --kubernetes-version={toMinor}`,
      `${AWS} eks describe-update --name={cluster} --update-id="$UPDATE_ID"`,
    ],
    source: ROLLBACK,
  },
  {
    key: 'control-plane',
    phase: 'upgrade',
    only: 'patch',
    proof: { of: 'control-plane', on: 'to' },
    title: 'Confirm that EKS has patched the control plane to {to}',
    body: "There is nothing to start: patches come with platform versions, which EKS rolls out by itself, and it may pass over a patch. If the server is still older, the control plane's fixes have yet to arrive.",
    commands: [`${KUBECTL} version`, `${DESCRIBE} --query=cluster.platformVersion`],
    source: page('EKS: platform versions', 'platform-versions.html'),
  },
  { ...NODES, only: 'new-minor' },
  {
    ...NODES,
    only: 'patch',
    pointOfNoReturn: true,
    body: `${NODES.body}\n\n**Way back:** note the group's release version first, so that you can create a group with it and move the pods there. The control plane's patch can't be undone.`,
  },
  {
    key: 'fargate',
    phase: 'upgrade',
    proof: { of: 'fargate', on: 'toMinor' },
    title: 'Restart the pods that run on Fargate',
    body: 'A Fargate pod keeps its kubelet until it is recreated. The restart replaces every pod of the deployment. Skip this if the first command lists nothing.',
    commands: [
      `${KUBECTL} get nodes --selector=eks.amazonaws.com/compute-type=fargate`,
      `${KUBECTL} --namespace="\${NAMESPACE:?}" rollout restart "deployment/$DEPLOYMENT"`,
    ],
    source: LIFECYCLE,
  },
  {
    ...ADD_ONS_AFTER,
    title: 'Upgrade kube-proxy, `kubectl`, and the EKS add-ons that have no item here',
    body: "EKS leaves add-ons as they are. An update restarts the add-on's pods; `PRESERVE` keeps the settings that you changed. VPC CNI and CoreDNS each have a newest build for {toMinor}, and `kubectl` must be within one minor.",
    commands: [
      `${AWS} eks list-addons --cluster-name={cluster}`,
      `${AWS} eks describe-addon-versions --kubernetes-version={toMinor} --addon-name="$ADDON" --query='addons[].addonVersions[].addonVersion'`,
      `${AWS} eks update-addon --cluster-name={cluster} --addon-name="$ADDON" --addon-version="\${ADDON_VERSION:?}" --resolve-conflicts=PRESERVE`,
    ],
    source: page('EKS: update an add-on', 'updating-an-add-on.html', '2026-12-31'),
  },
  VERIFY,
  { ...SOAK, only: 'patch' },
  {
    ...SOAK,
    only: 'new-minor',
    body: `${SOAK.body} The way back to {fromMinor} closes after seven days, or with the next hop.`,
    source: ROLLBACK,
  },
];

import { containerd2Arrives } from '../containerd-2';
import type { Hazard } from '../hazard';
import { OWN_NODES, field, running, system } from '../patterns';

export const HAZARDS: Hazard[] = [
  {
    id: 'eks-anonymous',
    title: 'EKS answers anonymous requests only on its health endpoints',
    since: '1.32',
    component: 'kube-apiserver',
    distributions: ['eks'],
    source: 'https://docs.aws.amazon.com/eks/latest/userguide/kubernetes-versions-extended.html',
    announcedAs: /anonymous authentication is restricted/i,
    reason: 'default',
    effect:
      'EKS answers 401 to anonymous requests for anything but `/healthz`, `/livez` and `/readyz`, whatever these bindings grant.',
    action: 'Give credentials to the anonymous clients of {role binding}',
    fix: 'Give those clients credentials, and delete the bindings.',
    prs: [],
    area: 'access',
    extractor: 1,
    rules: [{ severity: 'warning', find: field('anonymousSubject') }],
  },
  {
    id: 'amazon-linux-2',
    title: 'EKS has no Amazon Linux 2 image',
    since: '1.33',
    component: 'kubelet',
    distributions: ['eks'],
    source: 'https://docs.aws.amazon.com/eks/latest/userguide/kubernetes-versions-extended.html',
    announcedAs: /\b(last version|not releasing)\b.{0,80}\b(Amazon Linux 2|AL2)\b/,
    reason: 'removal',
    effect: 'EKS publishes no Amazon Linux 2 image after 1.32, so these nodes have nothing to upgrade to.',
    action: 'Move {node} off Amazon Linux 2',
    fix: 'Replace the node groups with Amazon Linux 2023 or Bottlerocket ones.',
    prs: [],
    area: 'nodes',
    extractor: 1,
    rules: [
      {
        severity: 'blocker',
        find: system(/^Amazon Linux 2(?!\d)/),
        objects: OWN_NODES,
      },
      {
        // eksctl-io/eksctl#8404, #8405 and #8593. Cluster API's AWSManagedMachinePool defaults to `AL2_x86_64`.
        variant: 'default',
        severity: 'warning',
        find: field('defaultImage'),
        unless: running('kubelet'),
        effect:
          'These node groups name no image, so they may run Amazon Linux 2, for which EKS has no image after 1.32. It is the default of Cluster API, and was that of eksctl until 2025.',
        action: 'Check {node} for Amazon Linux 2',
        fix: '`kubectl get nodes -o wide` shows the image. Name it in the definition, and replace the groups that run Amazon Linux 2.',
      },
    ],
  },
  {
    id: 'eks-ubuntu-20.04',
    title: 'EKS has no Ubuntu 20.04 image',
    since: '1.30',
    component: 'kubelet',
    distributions: ['eks'],
    source: 'https://documentation.ubuntu.com/aws/aws-how-to/kubernetes/deploy-ubuntu-cluster-with-eks-ami/',
    reason: 'removal',
    effect:
      "Canonical's Ubuntu 20.04 images for EKS end with 1.29, so only an image that you build has a later kubelet.",
    action: 'Move {node} off Ubuntu 20.04',
    fix: 'Replace the node groups with Ubuntu 22.04 or later ones, which use cgroup v2.',
    prs: [],
    area: 'nodes',
    extractor: 1,
    rules: [{ severity: 'warning', find: system(/^Ubuntu 20\.04/) }],
  },
  containerd2Arrives({
    id: 'eks-containerd-2',
    title: "EKS's node images move to containerd 2",
    since: '1.33',
    distributions: ['eks'],
    source: 'https://github.com/NVIDIA/gpu-operator/issues/2060',
  }),
];

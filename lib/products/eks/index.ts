import { CONTROL_PLANE } from '@/lib/kubernetes/components';
import type { DistributionProduct } from '../model';
import { HAZARDS } from './hazards';
import dates from './support.json';

export const eks: DistributionProduct = {
  id: 'eks',
  kind: 'distribution',
  name: 'Amazon EKS',
  support: {
    page: 'amazon-eks',
    dates,
    price: {
      standard: 0.1,
      extended: 0.6,
      needs: 'the extended upgrade policy',
      source: 'https://aws.amazon.com/eks/pricing/',
      checked: '2027-01-02',
    },
  },
  contextName: /^arn:aws[\w-]*:eks:(?<region>[a-z\d-]+):(?<account>\d+):cluster\/(?<name>[\w-]+)$/,
  // kube-proxy is an add-on that the team upgrades.
  providerRuns: [...CONTROL_PLANE, 'kubeadm'],
  configuredBy: 'team',
  drainMinutes: 15,
  kubeletFlagsIn: 'launch templates',
  bundles: ['containerd'],
  hazards: HAZARDS,
};

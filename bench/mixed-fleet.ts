import { list, live } from '../lib/testing/clusters/inputs';
import type { Fill } from './team';

const DISTRIBUTIONS = [
  ['eks', '-eks-113cf36', 'Amazon Linux 2'],
  ['kubeadm', '', 'Ubuntu 22.04.5 LTS'],
  ['gke', '-gke.1130000', 'Container-Optimized OS from Google'],
  ['aks', '', 'Ubuntu 22.04.5 LTS'],
  ['eks', '-eks-59bf375', 'Amazon Linux 2023.6.20241212'],
  ['k3s', '+k3s1', 'Debian GNU/Linux 12 (bookworm)'],
  ['rke2', '+rke2r1', 'Rocky Linux 9.5 (Blue Onyx)'],
] as const;

/** Two to four hops from 1.34, three on average. */
const VERSIONS = ['1.30.5', '1.31.4', '1.32.3', '1.30.14', '1.31.9', '1.32.9'];

const ENVIRONMENTS = ['dev', 'staging', 'prod', 'prod'];

const ADDONS: Record<string, (minor: number) => string> = {
  'cert-manager/cert-manager': (n) => `quay.io/jetstack/cert-manager-controller:v1.${15 + n}.1`,
  'ingress-nginx/controller': (n) => `registry.k8s.io/ingress-nginx/controller:v1.${10 + n}.2`,
  'argocd/argocd-server': (n) => `quay.io/argoproj/argocd:v2.${11 + n}.3`,
  'keda/keda-operator': (n) => `ghcr.io/kedacore/keda:2.${14 + n}.0`,
};

/** Clusters of six versions and six distributions, of which no two have the same snapshot. */
export function mixedClusters(names: string[]): { cluster: { name: string }; dump: string }[] {
  return names.map((name, index) => {
    const [distribution, suffix, os] = DISTRIBUTIONS[index % DISTRIBUTIONS.length] ?? DISTRIBUTIONS[0];
    const version = VERSIONS[index % VERSIONS.length];
    const environment = ENVIRONMENTS[Math.floor((ENVIRONMENTS.length * index) / names.length)];
    return {
      cluster: { name, version, distribution, environment },
      dump: dumpOf(index, `v${version}${suffix}`, os),
    };
  });
}

export const mixed: Fill = async ({ api, names }) => {
  const clusters = mixedClusters(names);
  await api('POST', '/fleet/clusters', { clusters: clusters.map(({ cluster }) => cluster) });
  for (const { cluster, dump } of clusters)
    await api('POST', `/clusters/${cluster.name}/snapshots?complete=true`, dump);
};

function dumpOf(index: number, version: string, osImage: string): string {
  const nodeInfo = {
    kubeletVersion: version,
    containerRuntimeVersion: `containerd://1.${6 + (index % 2)}.27`,
    operatingSystem: 'linux',
    osImage,
  };
  const deployment = (id: string, image: string, pod: object = {}): object =>
    live('apps/v1', `Deployment/${id}`, {
      spec: { template: { spec: { containers: [{ name: 'main', image }], ...pod } } },
    });
  const volumes = [{ name: 'pages', gitRepo: { repository: 'https://git.example.com/handbook.git' } }];
  const objects = [
    live('v1', 'Namespace/kube-system', { metadata: { uid: `cluster-${index}` } }),
    ...Array.from({ length: 2 + (index % 5) }, (_, node) =>
      live('v1', `Node/node-${index}-${node}`, { status: { nodeInfo } }),
    ),
    ...Object.entries(ADDONS).map(([id, image], place) => deployment(id, image((index >> place) % 4))),
    ...Array.from({ length: 3 + (index % 8) }, (_, app) =>
      deployment(`shop/app-${index}-${app}`, `registry.example.com/app-${app}:1.${index}.0`, {
        ...((index + app) % 11 === 0 && { volumes }),
      }),
    ),
  ];
  return `Server Version: ${version}\n${JSON.stringify(list(...objects))}`;
}

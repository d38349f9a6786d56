import { containerd2Arrives } from '../containerd-2';
import type { Hazard, Rule } from '../hazard';
import { field, system } from '../patterns';

const OS_VERSIONS = 'https://learn.microsoft.com/azure/aks/upgrade-os-version';
const CHANGELOG = 'https://github.com/Azure/AKS/blob/master/CHANGELOG.md';

const NODE_IMAGE = { component: 'kubelet', distributions: ['aks'], area: 'nodes' } as const;

function ends(id: string, name: string, since: string, successor: string, find: Rule['find']): Hazard {
  return {
    ...NODE_IMAGE,
    id: `aks-${id}`,
    title: `AKS no longer offers ${name}`,
    since,
    source: CHANGELOG,
    announcedAs: new RegExp(`^\\W?${name}\\b.{0,100}\\bretire`),
    reason: 'removal',
    effect: `AKS doesn't take a node pool with ${name} to ${since} or later.`,
    action: `Move {node} off ${name}`,
    fix: `Move the node pools to ${successor} first.`,
    prs: [],
    extractor: 1,
    rules: [{ severity: 'blocker', find }],
  };
}

/** A pool whose OS SKU names no version gets the new one with the upgrade. */
function moves(id: string, from: RegExp, name: string, since: string, change: string): Hazard {
  return {
    ...NODE_IMAGE,
    id: `aks-${id}`,
    title: `AKS moves node pools to ${name}`,
    since,
    source: OS_VERSIONS,
    announcedAs: new RegExp(`^${name}\\b.{0,60}\\bthe default for OS SKU`),
    reason: 'default',
    effect: `The upgrade gives these nodes ${name}, ${change}.`,
    action: `Prepare {node} for ${name}`,
    fix: 'Try your workloads and node agents on one pool of the new version first.',
    prs: [],
    extractor: 1,
    rules: [{ severity: 'warning', find: system(from), unlessAlso: field('osSku', /\d$/) }],
  };
}

export const HAZARDS: Hazard[] = [
  moves(
    'ubuntu-22.04',
    /^Ubuntu 18\.04/,
    'Ubuntu 22.04',
    '1.25',
    'whose cgroup v2 hides memory limits from old Java, .NET and Node.js runtimes',
  ),
  moves('azure-linux-3', /^CBL-Mariner/, 'Azure Linux 3', '1.32', 'with a newer kernel and packages'),
  moves('ubuntu-24.04', /^Ubuntu 22\.04/, 'Ubuntu 24.04', '1.35', 'with a newer kernel and containerd 2'),
  ends(
    'windows-2019',
    'Windows Server 2019',
    '1.33',
    'a later Windows Server, with containers rebuilt for it,',
    system(/^Windows Server 2019/),
  ),
  ends('windows-2022', 'Windows Server 2022', '1.37', 'Windows Server 2025', system(/^Windows Server 2022/)),
  {
    ...ends(
      'ubuntu-2204-sku',
      'the OS SKU `Ubuntu2204`',
      '1.37',
      '`Ubuntu` or `Ubuntu2404`',
      field('osSku', /^Ubuntu2204$/),
    ),
    source: OS_VERSIONS,
    extractor: 2,
  },
  containerd2Arrives({
    id: 'aks-containerd-2',
    title: "AKS's Ubuntu nodes move to containerd 2",
    since: '1.35',
    distributions: ['aks'],
    source: OS_VERSIONS,
  }),
];

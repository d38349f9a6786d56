import type { Distribution } from '@/lib/products/distributions';
import { insightsCommand } from '@/lib/products/eks/insights';
import { productOf } from '@/lib/products/products';
import { clusterScript, type Kind } from './dump/cluster';
import { HELM_SCRIPT } from './dump/helm';
import { KUBEADM_NODE_SCRIPT, KUBELETS_SCRIPT, RUNNING_KUBELET_SCRIPT } from './dump/nodes';
import { isWatched, WATCHED_KINDS } from './kinds';
import type { SourceKind } from './model';

export interface DumpCommand {
  title: string;
  /** For a POSIX shell. Most are scripts of many lines. */
  command: string;
  shows: string;
  /** `pilotage collect` reads the same. */
  isInCollect?: true;
}

const CLUSTER: DumpCommand = {
  title: 'The cluster',
  command: clusterScript(WATCHED_KINDS),
  shows:
    "Nodes, workloads, add-ons and the components' settings, in `cluster.jsonl`. It needs `jq`, which keeps only the fields that are checked.",
  isInCollect: true,
};

const CALLERS: DumpCommand = {
  title: 'Callers of deprecated APIs',
  command:
    "kubectl get --raw /metrics | grep -E '^apiserver_requested_deprecated_apis|^# TYPE apiserver_request_total' > metrics.txt",
  shows: 'The deprecated APIs that any client has called since the API server that answers was started.',
  isInCollect: true,
};

const HELM: DumpCommand = {
  title: 'Helm releases',
  command: HELM_SCRIPT,
  shows:
    "The API versions in each release's manifests, which can block `helm upgrade`, in `helm.jsonl`. It needs `jq`, and writes no secret.",
};

const KUBELETS: DumpCommand = {
  title: 'Running kubelets',
  command: KUBELETS_SCRIPT,
  shows:
    "Each kubelet's settings, feature gates and cgroup version, in a file for each node. It needs `jq`, and an administrator's access to `nodes/proxy`.",
};

const NODE_FILES: DumpCommand = {
  title: "A node's kubelet files",
  command: KUBEADM_NODE_SCRIPT,
  shows:
    "The kubelet's flags, which no API shows. Run it on one node of each kind, and add the `-kubelet.txt` that it writes.",
};

const KUBELET_FLAGS: DumpCommand = {
  title: "A node's kubelet flags",
  command: RUNNING_KUBELET_SCRIPT,
  shows:
    "The kubelet's flags, which no API shows. If you set any yourself, run it on one node of each kind, and add the `-kubelet.env` that it writes.",
};

const INSIGHTS: DumpCommand = {
  title: 'EKS upgrade insights',
  command: insightsCommand('aws', '"${CLUSTER:?}"'),
  shows:
    "What EKS's own checks have found, with the name of each client that calls a removed API, in `insights.json`. Set `CLUSTER` to the cluster's name in EKS first.",
};

/** Options show in an annotation of each node. */
const ON_NODES = { kubeadm: [NODE_FILES], team: [KUBELET_FLAGS], options: [], provider: [] };

export function collectCommand(ownerLabel: string | null = null): string {
  return `pilotage collect${ownerLabel ? ` --owner-label ${ownerLabel}` : ''} > snapshot.json`;
}

/** The commands whose output Pilotage reads, the most useful first. None writes a secret to a file. */
export function dumpCommands(distribution: Distribution, ownerLabel: string | null = null): DumpCommand[] {
  const cluster = { ...CLUSTER, command: clusterScript(WATCHED_KINDS, ownerLabel) };
  const insights = distribution === 'eks' ? [INSIGHTS] : [];
  return [cluster, CALLERS, ...insights, HELM, KUBELETS, ...ON_NODES[productOf(distribution).configuredBy]];
}

/**
 * The command that shows whether unconfirmed objects of these kinds are still there. A node's files and metrics are settled
 * with their node. Null for manifests, which only their owner can give again.
 */
export function settlingCommand(source: SourceKind, kinds: Kind[]): DumpCommand | null {
  if (source === 'manifest') return null;
  if (source === 'helm') return HELM;
  if (source === 'metrics' && !kinds.some(({ kind }) => kind === 'Node')) return CALLERS;
  const unwatched = kinds.filter((kind) => !isWatched(kind) && isNameable(kind));
  const more = [...new Map(unwatched.map((each) => [`${each.group}/${each.kind}`, each])).values()];
  if (more.length === 0) return CLUSTER;
  const title = `${CLUSTER.title}, with every ${more.map(({ kind }) => kind).join(' and ')}`;
  return { title, command: clusterScript([...WATCHED_KINDS, ...more]), shows: CLUSTER.shows };
}

/** They come from an upload, and go into a script. */
function isNameable({ group, kind }: Kind): boolean {
  return /^[a-z0-9.-]*$/.test(group) && /^[A-Z][A-Za-z0-9]*$/.test(kind);
}

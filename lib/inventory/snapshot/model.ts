import type { Distribution } from '@/lib/products/distributions';
import type { Insight } from './insights/model';
import type { Profile } from './profiles/model';

/** The layout of a stored or pushed snapshot. Those that exist are brought up to it by `earlier-formats.ts`. */
export const SNAPSHOT_FORMAT = 2;

/** Raised whenever the readers start to keep a new fact, so that a rule can tell that an older snapshot lacks it. */
export const EXTRACTOR_VERSION = 2;

/** What is known of a cluster, which is all that the rules read: one snapshot, or many added up. */
export interface Inventory {
  /** The oldest extractor that any of the sightings came from. */
  extractor: number;
  /** Where snapshots were added up: the same, of only the objects that `collect` renews. */
  liveExtractor?: number;
  /** The UID of kube-system. */
  uid: string | null;
  /** The API server's version, without a `v` or a suffix. */
  version: string | null;
  distribution: Distribution | null;
  /** One for every object seen, also with no facts: seeing an object clean is what fixes its findings. */
  sightings: Sighting[];
  /** Kinds that were listed in full, even if there were none. */
  listings: Listing[];
  gaps: Gap[];
}

/** The facts read from one upload or collection. It holds only what the readers allow, never the input. */
export interface Snapshot extends Inventory {
  format: typeof SNAPSHOT_FORMAT;
  /** Only a file on disk gave the version, and such a file may be older or newer than what runs. */
  versionIsGuess?: boolean;
  /** When `collect` or the dump command began to read the cluster. */
  collectedAt?: string;
  /** The highest that it holds. */
  resourceVersion?: number;
  /** The label of namespaces that it was read for. */
  ownerLabel?: string;
  files: FileReport[];
}

/**
 * Where a sighting comes from. Each kind shows things that the others can't, so one never replaces another: a dump
 * without `managedFields` says nothing about what they held.
 */
export const SOURCE_KINDS = [
  'live',
  'managed-fields',
  'manifest',
  'helm',
  'node-file',
  'nodes-table',
  'metrics',
  'insight',
] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

export interface Sighting {
  /** `Kind/name` or `Kind/namespace/name`; for a file that is no object, such as `kubeadm-flags.env`, its path. */
  object: string;
  /** Empty for what is no Kubernetes object. `Pod` where pods stand in for a controller that `object` names. */
  kind: string;
  /** The API group, empty for the core one. */
  group: string;
  source: SourceKind;
  file: string;
  /** Where it starts in that file. A stored snapshot has none for a live object. */
  line?: number;
  doubt?: Doubt;
  /** For a node's file that says which node it is from: a digest of that name or address. */
  origin?: string;
  /** For a node's file: the node's name, once it is known. */
  node?: string;
  /** For a Node: the digests of its addresses, by which its files find it. */
  addresses?: string[];
  resourceVersion?: number;
  facts: Fact[];
  profile?: Profile;
  insight?: Insight;
  /** These two are set only where snapshots have been added up. */
  seen?: Seen;
  unconfirmed?: true;
}

/**
 * Why a manifest may never be applied as it is written. `unlisted`: no kustomization lists its file. `patched`: each that
 * does deletes it or changes its API version. `conditional`: a template writes it under a condition that its chart's
 * defaults don't settle.
 */
export const DOUBTS = ['unlisted', 'patched', 'conditional'] as const;
export type Doubt = (typeof DOUBTS)[number];

/** The snapshot that last showed something. */
export interface Seen {
  /** Its number among the cluster's snapshots. */
  snapshot: number;
  /** When it was collected, or else when it arrived. */
  at: string;
  /** `at` is when it was collected. */
  timed?: true;
  /** The cluster's version at the time. */
  on: string;
  /** The snapshot itself showed that version. */
  shown?: true;
  /** The uploader called its file complete. */
  complete?: true;
}

export interface Fact {
  kind: FactKind;
  name: string;
  /** Only where a rule reads it. */
  value?: string;
  /** `kube-apiserver`, `kubelet`, `kubeadm`… */
  component?: string;
  /** Where in the object or file it is, for a person to find it: a field path or a few words. No logic takes it apart. */
  where: string;
  via?: Via;
}

/**
 * What hands a component a setting, where checks tell it from a plain flag or file: a kubelet's running configuration,
 * kubeadm's `extraArgs`, an option such as k3s's `kubelet-arg`, or one of the two variables of a kubeadm node. Whatever
 * a cluster's definition says comes by `definition`, or by `conditional` if it may not reach the cluster. A chart or a
 * release comes by `label` where a workload only says so of itself.
 */
export const VIAS = [
  'configz',
  'extraArgs',
  'option',
  'KUBELET_KUBEADM_ARGS',
  'KUBELET_EXTRA_ARGS',
  'definition',
  'conditional',
  'label',
] as const;
export type Via = (typeof VIAS)[number];

export type FactKind =
  /** name `batch/v1beta1/CronJob`. Someone wrote or applied the object in this version. */
  | 'api'
  /** A live object that shows no version it was written in. */
  | 'apiUnknown'
  /** name `group/version/resource`, value the release that removes it. A client called it. */
  | 'apiCall'
  /**
   * The object holds this component's settings, so a setting that it doesn't show is not set there. name the
   * component, value `flags`, `config` or `extraArgs`; or `variables`, where more flags come from variables that it
   * doesn't show.
   */
  | 'configures'
  /** It is a part of a cluster's definition. name the tool, value the cluster's name, component its distribution. */
  | 'defines'
  /** name `Kind/name`: another part of the same definition. */
  | 'refers'
  /** name without dashes. */
  | 'flag'
  /** A flag in kubeadm's `extraArgs` or `kubeletExtraArgs`, which kubeadm keeps at an upgrade. */
  | 'extraArg'
  /** value `true` or `false`. */
  | 'featureGate'
  /** value `enable` or `disable`. */
  | 'admissionPlugin'
  /** name `group/version` or `api/all`, value `true` or `false`. */
  | 'runtimeConfig'
  /** name `kubeadm.k8s.io/v1beta3`, value the kind of file, such as `ClusterConfiguration`. */
  | 'configVersion'
  /** name the path of a field in a component's configuration file, such as `mode`. */
  | 'setting'
  /** name `kubelet`, `kube-proxy`, `kube-apiserver`, `etcd`, `containerd`, `cri-o`, `docker`, `kernel`…; value its version. */
  | 'version'
  /** name `osImage`, `operatingSystem`, `architecture`, `cgroupVersion`, `role`, or `cluster` for Cluster API's name of it. */
  | 'node'
  /** name the repository with its registry, value the tag. */
  | 'image'
  /** name a Helm chart that it installs or was made from, value the chart's version or a constraint on it. */
  | 'chart'
  /** name `Kind/name`: the source that says which chart it installs. */
  | 'chartRef'
  /** name a chart or a project that it installs or is a part of, value the version of the program itself. */
  | 'release'
  /** name a chart, value its constraint on the version of Kubernetes. */
  | 'kubeVersion'
  /** name the key of a label that the object has. */
  | 'label'
  /** name the key of a label that a selector, an affinity or a topology key asks for. */
  | 'selector'
  /** name the key of a taint, or of a toleration. */
  | 'taint'
  | 'toleration'
  /** name the key. */
  | 'annotation'
  /** name a volume source such as `cephfs`, or a storage class's provisioner. */
  | 'volume'
  /** name a watched field or trait, such as `spec.externalIPs`. */
  | 'field'
  /** name a metric that an alert, a recording rule or a dashboard reads. */
  | 'metric'
  /** Of a Namespace: name the team's owner label, value that label's. With no value, the namespace lacks the label. */
  | 'owner';

/** These are all the objects of a kind in a source, so one that is missing is gone. */
export interface Listing {
  source: SourceKind;
  /** Null: of every kind. */
  kind: string | null;
  /** Tells a built-in kind from a custom one of the same name. Absent: of every group. */
  group?: string;
  /** Only this one was asked for, by name. */
  object?: string;
}

export interface FileReport {
  name: string;
  /** What it was read as, in a few words. Null: not understood. */
  readAs: string | null;
  objects: number;
  /** The uploader's word was taken that it leaves no object of its kinds out. */
  complete?: true;
}

/** Input that was not understood or could not be had. It never quotes the input. */
export interface Gap {
  /** `left-out`: it was understood, and needs rendering, fetching or decrypting. */
  cause: 'unreadable' | 'forbidden' | 'left-out';
  file: string;
  line: number | null;
  reason: string;
  /** The plural of the kind that was forbidden. */
  resource?: string;
  /** The file stops short here, so what it lacks may have followed. */
  cutOff?: true;
}

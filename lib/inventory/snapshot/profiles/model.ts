/**
 * How an object takes part in drains and admission. Facts stand alone, whereas these refer to each other, by names and
 * by selectors. An object has the one part that its kind gives it.
 */
export interface Profile {
  workload?: Workload;
  /** The pods that a sighting is, or stands in for. Finished ones are left out. */
  pods?: PodGroup[];
  budget?: Budget;
  autoscaler?: Autoscaler;
  service?: Service;
  endpoints?: Endpoints;
  /** Only those that fail closed. */
  webhooks?: Webhook[];
  apiService?: ApiService;
  definition?: Definition;
  namespace?: { labels: Labels };
  node?: NodeState;
  pool?: Pool;
  /** A claimed PersistentVolume on one node's own disk. */
  localVolume?: { claim: string };
  /** A plan of the system upgrade controller. */
  upgradePlan?: { evicts: boolean };
  /** The manifest of a CloudNativePG cluster of one instance, for which the operator makes a budget. */
  loneDatabase?: true;
  /** Beside its part: a kustomization may change its replicas or its budget. */
  overlaid?: true;
}

/** Keys and values are digests, which match as the labels do. */
export type Labels = Record<string, string>;

export const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const;

export interface Requirement {
  key: string;
  operator: (typeof OPERATORS)[number];
  values: string[];
}

/** All of these must hold, so an empty one selects everything. */
export type Selector = Requirement[];

/** What a pod has in common with its template. */
export interface PodTraits {
  labels: Labels;
  emptyDir?: true;
  /** Karpenter is asked to leave it alone. */
  doNotDisrupt?: true;
}

export interface Workload extends PodTraits {
  /** Absent where it is left to the default or to an autoscaler, or the kind has none. */
  replicas?: number;
  /** `replicas` is filled in when the manifest is applied. */
  variable?: true;
  /** From a status that its controller wrote. */
  ready?: number;
  graceSeconds?: number;
  /** No container has a readiness probe. */
  unprobed?: true;
  /** Nothing tells the scheduler to keep its pods apart. */
  unspread?: true;
  /** Its pods may be put on a cordoned node. */
  ignoresCordon?: true;
}

/**
 * `unready` ones run. `starting` and `stuck` ones are Pending, the second kind for a reason that time won't mend.
 * `leaving` and `held` ones are being deleted, the second kind against a finalizer.
 */
export const POD_STATES = ['ready', 'unready', 'crashing', 'starting', 'stuck', 'leaving', 'held'] as const;
export type PodState = (typeof POD_STATES)[number];

/** Pods that differ only in their names and nodes. */
export interface PodGroup extends PodTraits {
  /** The kind of their controller: `Node` for a static pod, and empty for none. */
  controller: string;
  state: PodState;
  count: number;
  /** They have a trait that their template lacks, as where a sidecar was injected. */
  injected?: true;
  nodes: string[];
}

/** A whole number, or one with a `%`. */
export type Amount = string;

export interface Budget {
  /** Null selects nothing. */
  selector: Selector | null;
  minAvailable?: Amount;
  maxUnavailable?: Amount;
  /** One of those is filled in when the manifest is applied. */
  variable?: true;
  /** `unhealthyPodEvictionPolicy: AlwaysAllow` */
  freesUnhealthy?: true;
  /** Only if the controller has caught up with the spec. */
  status?: { expected: number; desired: number; healthy: number; allowed: number };
}

export interface Autoscaler {
  /** `Kind/name`, in its own namespace. */
  target: string;
  min: number;
  max: number;
}

export interface Service {
  /** Null: its endpoints are written by hand. */
  selector: Selector | null;
  ports: number[];
  /** An alias in DNS, which has no endpoints. */
  external?: true;
}

export interface Endpoints {
  /** In its own namespace. */
  service: string;
  ready: number;
}

/** The Service that the API server calls. */
export interface Backend {
  namespace: string;
  name: string;
  port: number;
}

/** The writes that an upgrade can't do without. `addons` are the workloads and settings that it applies to kube-system. */
export const WRITES = [
  'pods',
  'bindings',
  'evictions',
  'deletions',
  'roles',
  'serviceRanges',
  'nodes',
  'leases',
  'reviews',
  'addons',
] as const;
export type Write = (typeof WRITES)[number];

export interface Webhook {
  name: string;
  /** Null: it is called by URL. */
  backend: Backend | null;
  intercepts: Write[];
  namespaces: Selector;
  objects: Selector;
  /** The day on which the last certificate in its `caBundle` expires. */
  trustedUntil?: string;
  /** It has `matchConditions`, which may let anything pass. */
  conditional?: true;
}

export interface ApiService {
  backend: Backend;
  available?: boolean;
}

export interface Definition {
  served: string[];
  /** `status.storedVersions` */
  stored: string[];
  converter?: Backend;
}

export interface NodeState {
  /** `unknown`: its kubelet has gone silent. */
  ready?: 'true' | 'false' | 'unknown';
  /** The Karpenter pool that made it. */
  pool?: string;
  doNotDisrupt?: true;
}

/** Karpenter's NodePool. */
export interface Pool {
  /** A budget of no nodes covers drift at all times. */
  frozen?: true;
  /** It deletes pods that outlast a drain's deadline. */
  forces?: true;
  /** Every node that it makes gets the annotation. */
  doNotDisrupt?: true;
}

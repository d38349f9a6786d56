import type { Distribution } from './distributions';
import type { SemverRange } from './versions';

/** Describes facts of a snapshot. Every part that is given must hold. */
export interface Pattern {
  /** A snapshot's kind of fact. */
  kind: string;
  name: string | RegExp;
  component?: string;
  value?: RegExp;
  /** Not from a kubelet's `/configz`, which shows defaults as if they were set. */
  written?: true;
  /** The value is a version in this range. */
  versions?: SemverRange;
}

/** One way to be exposed. A list of patterns holds if any one of them does. */
export interface Rule {
  /** Tells a hazard's later rules from its first. Part of the finding's key, so it never changes. */
  variant?: string;
  severity: 'blocker' | 'warning';
  /** In place of the hazard's. */
  effect?: string;
  /** In place of the hazard's. */
  action?: string;
  /** In place of the hazard's. */
  fix?: string;
  /** In place of the hazard's. */
  distributions?: readonly Distribution[];
  /** The evidence. Absent: the versions that the hops end on are the evidence. */
  find?: Pattern[];
  /** Only objects whose `Kind/namespace/name` matches. */
  objects?: RegExp;
  /** Only in files taken from a node. */
  onNode?: true;
  /** On the same object. */
  also?: Pattern[];
  unlessAlso?: Pattern[];
  /** On the object's Namespace. */
  inNamespace?: Pattern[];
  /** Anywhere in the cluster. */
  given?: Pattern[];
  unless?: Pattern[];
  /** `unless` counts only if each written configuration of this component has it, or a flag does. */
  throughout?: string;
  /** `unless` is known to fail only where this kind was listed in full. Elsewhere a blocker is a warning. */
  provenBy?: string;
}

/** The part of a cluster that must have been seen to rule a hazard out. */
export type HazardArea =
  'workloads' | 'storage' | 'nodes' | 'network' | 'access' | 'extensions' | 'alerts' | 'etcd';

export interface Hazard {
  /** Never changes: teams' work is stored under it. */
  id: string;
  title: string;
  /** The minor in which it takes effect. */
  since: string;
  /** The minor that ends it. Any hop to a minor in between meets it. */
  until?: string;
  /** For a regression, the first and last bad patch of each minor. */
  patches?: [string, string][];
  /** Where it came with a patch release: the first that has it, of each minor that began without. */
  firstPatches?: string[];
  /** The regression strikes only when a cluster arrives from the minor before. */
  onArrival?: true;
  /** Where etcd comes with the distribution, it strikes on the hop that takes etcd to 3.6, not in `since`. */
  followsBundledEtcd?: true;
  /** The kubelet and kube-proxy meet it when they are upgraded, which can be long after the control plane. */
  component: string | null;
  /** Absent: all. */
  distributions?: readonly Distribution[];
  /** A cluster past `since` that still matches is still harmed. Otherwise it has survived. */
  lingers?: true;
  reason:
    | 'security'
    | 'removal'
    | 'deprecation'
    | 'default'
    | 'validation'
    | 'minimum'
    | 'metric'
    | 'behaviour'
    | 'known-issue';
  effect: string;
  /** The title of its checklist item. A noun in braces gets the number of objects found: see `withCount`. */
  action: string;
  fix: string;
  prs: number[];
  /** Where it is known from, if not from the notes of `prs` alone. */
  source?: string;
  /** The words by which its distribution's own notes are known to say the same. */
  announcedAs?: RegExp;
  /** Null: it needs no input, or the components' settings, whose absence the removal rules report. */
  area: HazardArea | null;
  /** The first extractor that keeps the facts it reads. */
  extractor: number;
  /** The type and name of its finding, where the cause is a feature gate. */
  gate?: string;
  /** Empty: no dump can show it, so `fix` is put to every cluster as a question. */
  rules: Rule[];
}

export function entryIdOf(hazard: Hazard): string {
  return `hazard-${hazard.id}`;
}

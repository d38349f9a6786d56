import type { Day } from '@/lib/platform/dates';
import type { Hazard } from './hazard';
import type { Exception, Ranges, RangeTable, UpgradeRules } from './ranges';
import type { SemverRange } from './versions';

export const KUBERNETES = 'kubernetes';

/** Anything with versions and notes. Each is a folder here, whose `index.ts` exports one of these. */
export type Product = Kubernetes | DistributionProduct | Addon;

interface AnyProduct {
  /** The name of its folder. Never changes: entries, releases and findings' keys are stored under it. */
  id: string;
  name: string;
  /** Where people read its notes, if it has no `notes.ts` by which a sync could. */
  notesAt?: string;
  /** What it changes at a hop of Kubernetes. Each has an example in the folder's `examples.ts`. */
  hazards?: readonly Hazard[];
}

export interface Kubernetes extends AnyProduct {
  kind: 'kubernetes';
  support: SupportCalendar;
}

/** How a distribution is named and recognised: its folder's `identity.ts`, and all of it that a browser loads. */
export interface Identity {
  /** Its short name. */
  label: string;
  /** The provider runs the control plane. */
  managed: boolean;
  /** `upstream`, or its own id if it has `support`. */
  calendar: string;
  /** What a list of clusters may call it instead. */
  cloud?: string;
  versionSuffix?: RegExp;
  nodeLabels?: readonly string[];
  nodeAnnotations?: readonly string[];
  /** Other distributions are built on it and show its marks too, so their own count for more. */
  underliesOthers?: true;
  /** A server's kubelet comes in one release with its API server. */
  isOneRelease?: true;
  /** The annotation in which each node shows its options. */
  optionsAnnotation?: string;
  /** The key and value of a label on what the provider upgrades. */
  ownLabel?: readonly [key: string, value: string];
}

/** Who looks after which part of a cluster. Its folder also has `identity.ts` and `playbook.ts`. */
export interface DistributionProduct extends AnyProduct {
  kind: 'distribution';
  support?: SupportCalendar;
  /** How its tools name a kubeconfig context. The groups are `name`, and any of `region`, `account`, `project` and `location`. */
  contextName?: RegExp;
  /** The components that the provider configures and upgrades. */
  providerRuns?: string[];
  /** Where the other components get their settings. `options`: from its own defaults and options, at every start. */
  configuredBy: 'kubeadm' | 'options' | 'provider' | 'team';
  /** With `options`: the file that holds them. */
  optionsFile?: string;
  /** With `team`: the only things in which a team can set the kubelet's flags. */
  kubeletFlagsIn?: string;
  /** How many minors nodes may trail the control plane, if it allows fewer than upstream. */
  nodeLag?: number;
  /** `forced`: pods that can't be evicted in time are deleted. `optional`: nodes are upgraded with their pods running. */
  drain?: 'forced' | 'optional';
  /** How long its own upgrade waits for a node's pods, by default. */
  drainMinutes?: number;
  /** The ids of the add-ons that it upgrades along with Kubernetes, where they are among what it `ships`. */
  bundles?: string[];
  /** Objects that it upgrades or removes by itself. */
  provides?: string[];
  /** The images and charts of what it puts in kube-system. */
  ships?: RegExp;
  /** If it ships one etcd with each release: each minor's first patch whose every build has these. */
  etcd?: { firstWith3_5_26: string[]; firstWith3_6: string };
}

export interface Addon extends AnyProduct {
  /** A component is a part of the nodes or the control plane, and is upgraded with them. */
  kind: 'addon' | 'component';
  /**
   * How the repositories of the images that carry its version end. Mirrors put anything before them, and some turn
   * slashes into dashes. One with no slash must be a whole last part.
   */
  images: string[];
  charts?: AddonChart[];
  /** What its workloads' `app.kubernetes.io` labels call it, besides its id and its charts' names. */
  labels?: string[];
  /** Tags that match count in numbers of their own. The table gives the add-on's version for those. */
  otherNumbers?: VersionTable & { pattern: RegExp };
  /** For a mesh: its proxy's images, and by how many minors a proxy may trail the control plane. */
  proxy?: { images: string[]; lag: number; source: string };
  /** The versions of its own APIs that it has stopped serving. */
  removedApis?: AddonApiRemoval[];
  /** Its page at endoflife.date, which a sync reads, and what `scripts/built-in/addons.ts` last found there. */
  endOfLife?: { page: string; cycles: AddonCycle[] };
  /** The day from which no release of it is maintained. */
  retiredOn?: Day;
  /** Absent: no source gives any. A support policy or what an installer ships is none. */
  ranges?: Ranges;
  exceptions?: Exception[];
  /** Absent: no source limits how far one upgrade goes. */
  upgrades?: UpgradeRules;
}

/** A Helm chart that installs an add-on. Its version need not be the add-on's. */
export interface AddonChart {
  name: string;
  /**
   * `same`: the two are released together. Otherwise the add-on's version for each range of the chart's, of which the first
   * that holds counts. Absent: the chart's version tells nothing.
   */
  versions?: 'same' | VersionTable;
  /** Its `app.kubernetes.io/version` label holds the chart's version. */
  labelsOwnVersion?: true;
}

export interface VersionTable {
  source: string;
  rows: [other: SemverRange, addon: string][];
}

export interface AddonApiRemoval {
  /** Each goes with all of its kinds. */
  apiVersions: string[];
  /** The add-on's first release without them. */
  removedIn: string;
  /** The first minor of Kubernetes that none of its earlier releases is made for. */
  kubernetes: string;
  successor: string;
  source: string;
}

/** One minor release of an add-on. */
export type AddonCycle = {
  cycle: string;
  /** False: none is announced. True: it passed on an unrecorded day. */
  endOfLife: Day | boolean;
  /** The Kubernetes minors that it supports. Null: the source gives none. */
  kubernetes: SemverRange | null;
};

/** What syncs have read, by product id. Cycles, newest first, replace the built-in ones, and ranges come before them. */
export type SyncedAddons = Record<string, { cycles?: AddonCycle[]; ranges?: RangeTable[] }>;

export interface SupportCalendar {
  /** Its page at endoflife.date, which a sync reads. */
  page: string;
  /** What `scripts/built-in/generate.ts` last found there. */
  dates: SupportDates[];
  /** Where the page has no dates for extended support: the vendor's policy, by which they are estimated. */
  extended?: { since: string; months: number; needs: string };
  /** Absent: the provider publishes none. */
  price?: SupportPrice;
}

/** List prices in US dollars, for one cluster and one hour. */
export interface SupportPrice {
  standard: number;
  /** In place of the standard price. */
  extended: number;
  /** What a cluster has to be on, to get extended support. */
  needs: string;
  source: string;
  checked: Day;
}

export interface SupportDates {
  minor: string;
  releasedOn: Day;
  endsOn: Day | null;
  extendedEndsOn: Day | null;
}

export interface ReleaseDate {
  version: string;
  minor: string;
  date: Day;
}

import type { Doubt, Inventory, SourceKind } from '@/lib/inventory/snapshot/model';
import type { Version } from '@/lib/kubernetes/version';
import type { Day } from '@/lib/platform/dates';
import type { Distribution } from '@/lib/products/distributions';
import type { KnownAdvisory } from '@/lib/products/kubernetes/advisories';
import type { Proposal } from '@/lib/products/kubernetes/removals/model';
import type { Addon, SyncedAddons } from '@/lib/products/model';
import type { AddonPath, Move } from './addons/model';
import type { AreaCoverage, Need } from './coverage';

/** One pure rule. Each is a folder here, whose `index.ts` exports one of these. */
export interface Check {
  /** The name of its folder. Never changes: it is stored with findings, and scripts read it. */
  id: string;
  /** Those of its findings. Checks are reported in the order of their first. */
  types: [FindingType, ...FindingType[]];
  /** The first extractor that keeps the facts it reads. On an older inventory it is not run, and is "not checked". */
  extractor: number;
  /** Only the cluster's objects have to be that new, since nothing else meets its needs. */
  needsOnlyLive?: true;
  /** It runs whether or not these are met, since a part of a cluster can show a fault. Each gives its own coverage. */
  needs: Need[];
  run(input: CheckInput): CheckResult;
  /** Whether a finding of its own says what another check's does, and is only more evidence for that one. */
  repeats?(own: Finding, other: Finding): boolean;
  /** The built-in entries on the way that it would have found, given what all the checks covered. */
  looksFor?(input: CheckInput, coverage: AreaCoverage[]): string[];
}

/** Where a cluster is, and the hops that it takes from there. */
export interface Route {
  /** The control plane's version. */
  from: Version;
  /** Nothing shows that the cluster has reached `from`, so it may still face what came before. */
  fromIsGuess?: boolean;
  /** Where each hop ends, in order. A patch level is null only where none is known for that minor. */
  hops: Version[];
}

export interface CheckInput extends Route {
  inventory: Inventory;
  distribution: Distribution;
  today: Day;
  /** These two are from a sync, and replace the built-in data of the same CVE or add-on. */
  advisories?: KnownAdvisory[];
  syncedAddons?: SyncedAddons;
  /** Those that the team has declared. */
  ownAddons?: Addon[];
  /** The images and charts that it has said are no add-ons. */
  hidden?: string[];
  /** What the synced notes of minors past the built-in data seem to remove. */
  proposals?: Proposal[];
}

export interface CheckResult {
  findings: Found[];
  /** Besides that of its needs. */
  coverage?: AreaCoverage[];
  questions?: Question[];
  /** The keys of findings that the inventory can neither show nor rule out. None of them is called fixed. */
  undecided?: string[];
  addons?: AddonPath[];
}

export const FINDING_TYPES = [
  'api',
  'flag',
  'featureGate',
  'admissionPlugin',
  'configVersion',
  'skew',
  'readiness',
  'hazard',
  'addon',
  'advisory',
] as const;
export type FindingType = (typeof FINDING_TYPES)[number];

export interface Finding {
  /** Unique in a report, and the same in every later one that finds the same thing: ticks and dismissals hang on it. */
  key: string;
  /** Findings that have the same one take one answer, whichever clusters they are on. It holds all that an answer rests on. */
  sharedKey?: string;
  /** The check that found it. */
  checkId: string;
  /** The built-in entry or advisory that it shows to apply. Skew and add-ons have none. */
  entryId: string | null;
  type: FindingType;
  severity: 'blocker' | 'warning';
  name: string;
  component: string | null;
  /** The minor in which it breaks. At or before `from` for what is broken already, or faces older kubelets. */
  breaksIn: string;
  /** The minor of the hop before which to deal with it. Null: it breaks after the last hop. */
  hop: string | null;
  prs: number[];
  /** Plain text, with code between backticks. */
  summary: string;
  /** The title of its checklist item: an imperative with a count and no full stop, as in "Move 2 volumes to CSI". */
  action: string;
  fix: string;
  /** For someone who is shown only some of its objects. The first that has one of theirs holds. */
  apart?: Case[];
  /** The page that makes the claim, where that is a vendor's. */
  source?: string;
  /** The upgrade of an add-on that mends it. */
  move?: Move;
  /** Never empty. */
  evidence: Evidence[];
}

/** What is true of some of a finding's objects, where its own words count or rest on all of them. */
export interface Case extends Partial<Pick<Finding, 'summary' | 'fix' | 'severity'>> {
  /** Absent: any. */
  objects?: string[];
}

export interface Evidence {
  object: string;
  source: SourceKind;
  file: string;
  /** Where the object starts in that file. */
  line?: number;
  detail: string;
  /** Why it may never be applied as it is written. */
  doubt?: Doubt;
  /** For a node's file: whose it is, if that is known. */
  node?: string;
  /** These two are set only for a cluster's stored snapshots. */
  lastSeenAt?: string;
  unconfirmed?: true;
}

/** A finding as its check gives it. */
export type Found = Omit<Finding, 'checkId'>;

/** A change on the way whose effect no dump can show. */
export interface Question {
  entryId: string;
  hop: string;
  prs: number[];
  text: string;
}

export type Verdict = 'blocked' | 'incomplete' | 'attention' | 'clear';

/** What all the checks say of a cluster on a route. */
export interface CheckRun {
  from: string;
  to: string;
  verdict: Verdict;
  findings: Finding[];
  coverage: AreaCoverage[];
  questions: Question[];
  undecided: string[];
  addons: AddonPath[];
}

/** A run in words, as `pilotage check` prints it. */
export interface Report extends Omit<CheckRun, 'coverage' | 'undecided'> {
  checked: string[];
  notChecked: NotChecked[];
}

export interface NotChecked {
  area: string;
  /** Why not, and how to have it checked. */
  reason: string;
}

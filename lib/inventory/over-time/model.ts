import type { Distribution } from '@/lib/products/distributions';
import type { Subject } from '@/lib/products/step';
import type { Inventory, Listing, Seen, Sighting, SourceKind } from '../snapshot/model';

/** How long evidence can speak for the cluster as it is. */
export const FRESH_DAYS = 30;

/** A cluster's snapshots, added up. Everything in it says when it was last seen. */
export interface DatedInventory extends Inventory {
  sightings: DatedSighting[];
  listings: DatedListing[];
  /** The version that the newest evidence is of. */
  on: string;
  /** The snapshot that showed `version`. Null where none did, or only a file on disk. */
  versionShown: Marked | null;
  /** Kinds of which an object went missing with no proof, since they were last listed in full. */
  doubted: DoubtedKind[];
  /** The highest resource version of each of the latest undated dumps, by which one that comes again is known. */
  recentDumps: number[];
  /** Oldest first. */
  readings?: Reading[];
}

/** What one snapshot showed of how far an upgrade has come. */
export interface Reading {
  subject: Subject;
  at: string;
  /** It showed every instance. */
  isComplete: boolean;
  count: number;
  lowest?: { version: string; object: string };
  highest?: string;
  /** The findings that stand in the way of a drain. */
  obstacles?: { key: string; object: string }[];
}

export interface Marked {
  seen: Seen;
  resourceVersion?: number;
}

export interface DatedSighting extends Sighting {
  seen: Seen;
  /** How many later uploads should have shown it, and did not. */
  missed?: number;
  /** For a caller of an API: the first scrape that lacked it. */
  missedSince?: string;
}

export type DatedListing = Listing & Marked;

export interface DoubtedKind {
  source: SourceKind;
  kind: string;
  group: string;
  /** One that had a finding was forgotten, so seeing the rest clean proves no fix. */
  hidesFindings?: true;
}

/** The circumstances in which a snapshot came. They are stored with it, so that adding it again gives the same. */
export interface Arrival {
  number: number;
  at: Date;
  /** What the cluster was then taken to be. */
  version: string;
  distribution: Distribution;
}

/**
 * What a snapshot was taken for. `older` and `lower-version` are history, and change nothing. `went-back` shows a lower
 * version too, but is provably newer.
 */
export type Effect = 'counts' | 'went-back' | 'older' | 'lower-version';

export function isHistory(effect: Effect): boolean {
  return effect === 'older' || effect === 'lower-version';
}

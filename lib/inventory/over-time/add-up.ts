import { Refusal } from '@/lib/platform/errors';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import { isOfNode } from '../snapshot/identity';
import { isInsight } from '../snapshot/insights/latest';
import type { Gap, Seen, Sighting, Snapshot } from '../snapshot/model';
import { after, fatesIn, type Fate } from './absence';
import { addUpCallers, isScrape } from './callers';
import { addUpInsights } from './insights';
import { addUpListings, isListable } from './listings';
import { isHistory, type Arrival, type DatedInventory, type DatedSighting, type Effect } from './model';
import { addUpNodeFiles } from './node-files';
import { withEarlierColumns, withoutRestatedColumns } from './node-versions';
import { isNewer, orderOf } from './order';
import { withoutOutranked } from './outranked';
import { withEarlierOwners } from './owners';

export interface Sum {
  inventory: DatedInventory;
  effect: Effect;
  /** What has left the inventory with no proof that it was mended: quiet callers, past insights, and the files of nodes that are gone. */
  lapsed: DatedSighting[];
}

const RECENT_DUMPS = 40;
/** How long after a part that shows no version its cluster's version may come. */
const ONE_SITTING_MS = 3_600_000;

/** What is known of a cluster after one more snapshot. */
export function addUp(known: DatedInventory | null, snapshot: Snapshot, arrival: Arrival): Sum {
  const before = known ?? nothingKnown(arrival);
  if (before.uid && snapshot.uid && before.uid !== snapshot.uid) {
    throw new Refusal(
      'conflict',
      "This dump is from another cluster than the snapshots here: its kube-system namespace has a different UID. Check the kubectl context. If it is the earlier ones that are wrong, or the cluster was rebuilt, remove them on the cluster's page.",
    );
  }
  const seen = seenOf(snapshot, arrival);
  const { effect, provesUpTo } = orderOf(before, snapshot, seen);
  if (isHistory(effect)) return { inventory: before, effect, lapsed: [] };

  const current = { ...snapshot, sightings: withoutOutranked(snapshot.sightings, before.sightings, seen) };
  const fateOf = fatesIn(before.sightings, snapshot, current.sightings, seen, provesUpTo);
  const shown = withEarlierOwners(dated(current, seen), before.sightings, snapshot);
  const { sightings, gone, lapsed } = addUpSightings(before, shown, fateOf, seen);
  const earlier = sightings.filter((each) => each.seen.snapshot !== seen.snapshot);
  const isAllOutranked = snapshot.sightings.length > 0 && earlier.length === sightings.length;
  if (isAllOutranked && snapshot.listings.length === 0 && !seen.shown)
    return { inventory: before, effect: 'older', lapsed: [] };

  const { distribution } = snapshot;
  const resourceVersion = seen.timed ? undefined : snapshot.resourceVersion;
  const inventory: DatedInventory = {
    uid: snapshot.uid ?? before.uid,
    ...versionAfter(before, snapshot, seen),
    distribution:
      distribution && DISTRIBUTIONS[distribution].underliesOthers
        ? (before.distribution ?? distribution)
        : (distribution ?? before.distribution),
    extractor: earlier.length > 0 ? Math.min(before.extractor, snapshot.extractor) : snapshot.extractor,
    liveExtractor: liveExtractorAfter(before, earlier, snapshot),
    sightings: seen.shown ? sightings.map((each) => datedTo(seen, each)) : sightings,
    ...addUpListings(before, snapshot, seen, {
      gone,
      unconfirmed: earlier.filter((each) => each.unconfirmed),
    }),
    gaps: [...openGaps(before, earlier, snapshot), ...snapshot.gaps],
    recentDumps: [...new Set([...before.recentDumps, ...(resourceVersion ? [resourceVersion] : [])])].slice(
      -RECENT_DUMPS,
    ),
  };
  return { inventory, effect, lapsed };
}

/** A node's file or a manifest may stay for years, and must not keep newer checks from today's objects. */
function liveExtractorAfter(before: DatedInventory, earlier: Sighting[], snapshot: Snapshot): number {
  const old = before.liveExtractor ?? before.extractor;
  if (!earlier.some(isListable)) return snapshot.extractor;
  return snapshot.sightings.some(isListable) ? Math.min(old, snapshot.extractor) : old;
}

function nothingKnown({ version }: Arrival): DatedInventory {
  return {
    ...{ uid: null, version: null, versionShown: null, on: version, distribution: null, extractor: Infinity },
    ...{ sightings: [], listings: [], doubted: [], gaps: [], recentDumps: [] },
  };
}

export function seenOf({ collectedAt, version, versionIsGuess }: Snapshot, arrival: Arrival): Seen {
  const arrivedAt = arrival.at.toISOString();
  const shown = versionIsGuess ? null : version;
  return {
    snapshot: arrival.number,
    // A clock that runs ahead would make history of everything that follows.
    at: collectedAt && collectedAt < arrivedAt ? collectedAt : arrivedAt,
    ...(collectedAt && { timed: true }),
    on: shown ?? arrival.version,
    ...(shown && { shown: true }),
  };
}

function dated({ sightings, files }: Snapshot, seen: Seen): DatedSighting[] {
  const complete = new Set(files.flatMap((file) => (file.complete ? file.name : [])));
  const inComplete: Seen = { ...seen, complete: true };
  return sightings.map((sighting) => ({
    ...sighting,
    seen: complete.has(sighting.file) ? inComplete : seen,
  }));
}

/** The parts of one dump come in any order, and only one of them may show the version. */
function datedTo({ at, on }: Seen, sighting: DatedSighting): DatedSighting {
  const { seen } = sighting;
  const isPart =
    !seen.shown && seen.on !== on && Math.abs(Date.parse(at) - Date.parse(seen.at)) < ONE_SITTING_MS;
  return isPart ? { ...sighting, seen: { ...seen, on } } : sighting;
}

function versionAfter(
  before: DatedInventory,
  snapshot: Snapshot,
  seen: Seen,
): Pick<DatedInventory, 'version' | 'versionShown' | 'on'> {
  const { versionShown } = before;
  if (!seen.shown) {
    const isOfCluster = snapshot.sightings.some(isLive) || !before.sightings.some(isLive);
    return {
      version: before.version ?? snapshot.version,
      versionShown,
      on: isOfCluster ? seen.on : before.on,
    };
  }
  // The same dump again is no news of the version, which someone may have corrected since.
  const isNews = !versionShown || before.version !== seen.on || isNewer(snapshot, seen, versionShown);
  const { resourceVersion } = snapshot;
  return {
    version: seen.on,
    on: seen.on,
    versionShown: isNews ? { seen, ...(resourceVersion !== undefined && { resourceVersion }) } : versionShown,
  };
}

function isLive({ source }: Sighting): boolean {
  return source === 'live';
}

function addUpSightings(
  before: DatedInventory,
  shown: DatedSighting[],
  fateOf: (old: DatedSighting) => Fate,
  seen: Seen,
): { sightings: DatedSighting[]; gone: DatedSighting[]; lapsed: DatedSighting[] } {
  const isObject = (each: Sighting): boolean => !isScrape(each) && !isOfNode(each) && !each.insight;
  const fates = before.sightings.filter(isObject).map((old) => ({ old, fate: fateOf(old) }));
  const objects = [
    ...withoutRestatedColumns(
      fates.flatMap(({ old, fate }) => (fate === 'replaced' || fate === 'gone' ? [] : after(old, fate))),
      shown,
    ),
    ...withEarlierColumns(shown.filter(isObject), before.sightings),
  ];

  const files = addUpNodeFiles(before.sightings, shown, fateOf, seen);
  const callers = addUpCallers(before.sightings.filter(isScrape), shown.filter(isScrape));
  const insights = addUpInsights(before.sightings.filter(isInsight), shown.filter(isInsight), seen);
  return {
    sightings: [...objects, ...files.kept, ...callers.kept, ...insights.kept],
    gone: fates.flatMap(({ old, fate }) => (fate === 'gone' ? old : [])),
    lapsed: [...files.lapsed, ...callers.lapsed, ...insights.lapsed],
  };
}

/**
 * A gap in a file stays until that file comes again, or all that was read from it has been replaced. One about a file
 * that gave nothing stays until a snapshot is complete, or, if the file was simply not a cluster's, until the next.
 */
function openGaps(before: DatedInventory, kept: Sighting[], snapshot: Snapshot): Gap[] {
  const again = new Set([
    ...snapshot.files.map(({ name }) => name),
    ...[...snapshot.sightings, ...snapshot.gaps].map(({ file }) => file),
  ]);
  const had = new Set(before.sightings.map(({ file }) => file));
  const has = new Set(kept.map(({ file }) => file));
  const isComplete = snapshot.listings.length > 0;
  return before.gaps.filter(({ file, line, cause }) => {
    if (again.has(file)) return false;
    if (had.has(file)) return has.has(file);
    return !isComplete && (line !== null || cause === 'forbidden');
  });
}

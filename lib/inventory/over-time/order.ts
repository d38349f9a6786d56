import { compareVersions, version } from '@/lib/kubernetes/version';
import { isRunning, sightingKey } from '../snapshot/identity';
import { Listings } from '../snapshot/listings';
import type { Seen, Snapshot } from '../snapshot/model';
import type { DatedInventory, Effect, Marked } from './model';

export interface Order {
  effect: Effect;
  /** An object with a resource version above this may be younger than the snapshot, so its absence is no proof. */
  provesUpTo: number;
}

/**
 * Where a snapshot stands against what is known: by collection time, else by resource version, else by arrival. It is
 * compared only with the evidence that it would replace, since the parts of one dump end at different resource versions.
 */
export function orderOf(before: DatedInventory, snapshot: Snapshot, seen: Seen): Order {
  const provesUpTo = reachOf(before, snapshot, seen);
  if (provesUpTo === null) return { effect: 'older', provesUpTo: 0 };
  if (!before.versionShown || !seen.shown || !isLower(seen.on, before.version ?? seen.on))
    return { effect: 'counts', provesUpTo };
  return { effect: isNewer(snapshot, seen, before.versionShown) ? 'went-back' : 'lower-version', provesUpTo };
}

/** A bare minor is no lower than any of its patches. */
export function isLower(a: string, b: string): boolean {
  const [first, second] = [version(a), version(b)];
  return first.minor < second.minor || (first.patch !== null && compareVersions(first, second) < 0);
}

/** Provably: not just by when it arrived. */
export function isNewer({ resourceVersion = 0 }: Snapshot, seen: Seen, than: Marked): boolean {
  if (seen.timed && (than.seen.timed || seen.at > than.seen.at)) return seen.at >= than.seen.at;
  return resourceVersion > (than.resourceVersion ?? Infinity);
}

/** Null if the snapshot is older. */
function reachOf(before: DatedInventory, snapshot: Snapshot, seen: Seen): number | null {
  const shown = new Map(snapshot.sightings.map((sighting) => [sightingKey(sighting), sighting]));
  const [listed, wasListed] = [new Listings(snapshot.listings), new Listings(before.listings)];
  const known = before.sightings.filter(
    (old) => isRunning(old) && (shown.has(sightingKey(old)) || listed.of(old).length > 0),
  );
  const rivals: Marked[] = [
    ...known,
    ...new Set(snapshot.sightings.filter(isRunning).flatMap((sighting) => wasListed.of(sighting))),
  ];

  if (seen.timed) {
    if (rivals.some((rival) => rival.seen.timed && rival.seen.at > seen.at)) return null;
    if (rivals.every((rival) => rival.seen.timed || rival.seen.at <= seen.at)) return Infinity;
  }
  const highest = snapshot.resourceVersion ?? Infinity;
  if (rivals.every(({ resourceVersion = 0 }) => resourceVersion <= highest)) return Infinity;

  // Deleting the newest object lowers a dump's highest resource version too. All that is left is then as it was.
  const versions = new Map(known.map((old) => [sightingKey(old), old.resourceVersion]));
  const isUnchanged = [...shown].every(
    ([key, { resourceVersion }]) => resourceVersion === undefined || versions.get(key) === resourceVersion,
  );
  const lacksNewer = known.some((old) => !old.unconfirmed && (old.resourceVersion ?? 0) > highest);
  const isFromBefore = seen.timed ?? before.recentDumps.includes(highest);
  return isUnchanged && !(lacksNewer && isFromBefore) ? highest : null;
}

import { isDeepStrictEqual } from 'node:util';
import { foldOf, storeFold } from '@/lib/inventory/inventories';
import type { DatedInventory } from '@/lib/inventory/over-time/model';
import { writeAsPilotage, writeOutOfTurn, type TeamTransaction } from '@/lib/teams/scope';
import { replay, storedOf, type Stored } from './replay';

// Keeps a cluster's stored snapshots from growing without end, and leaves what they add up to as it is.

/** How many of a cluster's latest listed snapshots can each be removed. */
export const REMOVABLE = 30;
const FOLDED_AT_ONCE = 10;
const THINNED_EVERY = 24;
/** With the push that they repeat they are three, which it takes to miss an object if an earlier snapshot is removed. */
const LAST_REPEATS = 2;
/** Listed or not, in case that repeats can't be thinned. */
const MOST_STORED = 300;

/** Whether it is time, now that the last of these has come. */
export function isUntidy(stored: Stored[]): boolean {
  const last = stored.at(-1);
  return last?.repeats
    ? last.number % THINNED_EVERY === 0
    : stored.filter(({ repeats }) => !repeats).length >= REMOVABLE + FOLDED_AT_ONCE;
}

export async function tidySnapshots(teamId: string, clusterId: string): Promise<void> {
  // The search takes long, so the team's writes go on meanwhile.
  const { stored, needless } = await writeOutOfTurn(teamId, (tx) => needlessRepeats(tx, clusterId));
  await writeAsPilotage(teamId, async (tx) => {
    if (isDeepStrictEqual((await storedOf(tx, clusterId)).slice(0, stored.length), stored))
      await tx.snapshot.deleteMany({ where: { clusterId, number: { in: needless } } });
    await foldOldest(tx, clusterId);
  });
}

/**
 * A push with no news still counts: as a miss, a quiet scrape or a last sighting. So repeats go only where the ones that
 * stay are shown to add up to the same.
 */
async function needlessRepeats(
  tx: TeamTransaction,
  clusterId: string,
): Promise<{ stored: Stored[]; needless: number[] }> {
  async function sumOf(start: DatedInventory | null, snapshots: Stored[]): Promise<Sum> {
    const sum: Sum = { inventory: start, dates: [] };
    for await (const { inventory, seen } of replay(tx, clusterId, start, snapshots)) {
      sum.inventory = inventory;
      sum.dates.push(seen.at);
    }
    return sum;
  }

  const stored = await storedOf(tx, clusterId);
  const runs = runsOf(stored);
  const needless: Stored[] = [];
  let before = (await foldOf(tx, clusterId)).facts;
  for (const run of runs.slice(0, runs.findLastIndex(({ length }) => length > LAST_REPEATS) + 1)) {
    const { inventory, dates } = await sumOf(before, run);
    const text = run.length > LAST_REPEATS ? JSON.stringify(inventory) : '';
    const spare = run.slice(0, -LAST_REPEATS).filter((_, at) => !text.includes(dates[at] ?? ''));
    const rest = run.filter((each) => !spare.includes(each));
    if (spare.length > 0 && isSame((await sumOf(before, rest)).inventory, inventory)) needless.push(...spare);
    before = inventory;
  }
  return { stored, needless: needless.map(({ number }) => number) };
}

/** An undated dump that is thinned out may be sent again, and is then not known by its resource version. */
function isSame(a: DatedInventory | null, b: DatedInventory | null): boolean {
  return isDeepStrictEqual({ ...a, recentDumps: [] }, { ...b, recentDumps: [] });
}

interface Sum {
  inventory: DatedInventory | null;
  /** What evidence from each snapshot is dated. */
  dates: string[];
}

/** Repeats that follow each other, and each listed snapshot by itself. */
function runsOf(stored: Stored[]): Stored[][] {
  const starts = stored.flatMap(({ repeats }, at) => (repeats && stored[at - 1]?.repeats ? [] : at));
  return starts.map((start, at) => stored.slice(start, starts[at + 1]));
}

async function foldOldest(tx: TeamTransaction, clusterId: string): Promise<void> {
  const stored = await storedOf(tx, clusterId);
  const firstToStay = stored.flatMap(({ repeats }, at) => (repeats ? [] : at)).at(-REMOVABLE) ?? 0;
  const oldest = stored.slice(0, Math.max(firstToStay, stored.length - MOST_STORED));
  if (oldest.length === 0) return;
  let fold = await foldOf(tx, clusterId);
  const count = fold.count + oldest.filter(({ repeats }) => !repeats).length;
  for await (const { inventory, arrival } of replay(tx, clusterId, fold.facts, oldest))
    fold = { facts: inventory, count, upTo: arrival.number, until: arrival.at };
  await storeFold(tx, clusterId, fold);
}

import type { Transaction } from '@/lib/platform/database/types';
import { DAY_MS } from '@/lib/platform/dates';
import { newsSince } from '../entries/for-checks';
import type { Entry } from '../entries/model';
import { entriesById } from '../entries/queries';
import { catalogMemory } from '../memory';
import { MAX_PAGE, type EntryFilter } from './schema';
import { seenFrom } from './search';
import { select, type Selection } from './selection';

export interface Arrival extends Entry {
  /** When it reached this installation. All of the first load arrived at once. */
  arrivedAt: Date;
  /** The same, but for what came with the first load, which has its release's date. */
  publishedAt: Date;
}

/** A new minor brings hundreds of notes at once, and a reader may have been away. */
const TOGETHER_MS = 7 * DAY_MS;

/**
 * What a filter finds, the latest to arrive first: a list by release would bury an old minor's patch under newer minors. With
 * `wholeWeek`, it goes beyond the filter's limit for what arrived in the week up to the latest.
 */
export async function latestArrivals(
  tx: Transaction,
  filter: EntryFilter,
  { wholeWeek }: { wholeWeek: boolean },
): Promise<{ arrivals: Arrival[] } & Pick<Selection, 'missing'>> {
  const { matches, range, releases, missing } = await select(tx, filter, []);
  const loadedAt = await newsSince(tx);
  const { news, released } = await (
    await catalogMemory(tx, filter.product)
  ).recall(`dates since ${loadedAt?.getTime()}`, () => datesOf(tx, filter.product, loadedAt));

  const timeOf = ({ id } = { id: '' }): number => news.get(id)?.getTime() ?? 0;
  const sorted = matches.toSorted((a, b) => timeOf(b) - timeOf(a));
  const since = Math.max(0, timeOf(sorted[0]) - TOGETHER_MS);
  const ids = sorted
    .slice(0, MAX_PAGE)
    .flatMap((one, index) => (index < filter.limit || (wholeWeek && timeOf(one) > since) ? one.id : []));

  const arrivals = (await entriesById(ids, tx)).map((entry) => {
    const arrivedAt = news.get(entry.id) ?? loadedAt ?? entry.firstSeenAt;
    const releasedAt = news.has(entry.id) ? null : released.get(entry.release);
    const publishedAt = releasedAt && releasedAt < arrivedAt ? releasedAt : arrivedAt;
    return { ...seenFrom(entry, range, releases ?? undefined), arrivedAt, publishedAt };
  });
  return { arrivals, missing };
}

/** When each entry arrived that came after the first load, and when each release was made. */
async function datesOf(
  tx: Transaction,
  product: string,
  loadedAt: Date | null,
): Promise<{ news: Map<string, Date>; released: Map<string, Date | null> }> {
  const news = await tx.$queryRaw<Pick<Entry, 'id' | 'firstSeenAt'>[]>`
    SELECT id, "firstSeenAt" FROM "Entry" WHERE product = ${product} AND "firstSeenAt" > ${loadedAt}`;
  const releases = await tx.release.findMany({ where: { product }, select: { version: true, date: true } });
  return {
    news: new Map(news.map(({ id, firstSeenAt }) => [id, firstSeenAt])),
    released: new Map(releases.map(({ version, date }) => [version, date])),
  };
}

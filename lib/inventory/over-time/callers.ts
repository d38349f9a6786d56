import { dayOf, daysBetween } from '@/lib/platform/dates';
import { API_SERVER_METRICS } from '../snapshot/identity';
import type { Sighting } from '../snapshot/model';
import type { DatedSighting } from './model';

/** After so long without a call, a caller may be gone. */
export const QUIET_DAYS = 7;

export function isScrape({ source, object }: Sighting): boolean {
  return source === 'metrics' && object === API_SERVER_METRICS;
}

/**
 * Each API server counts its own callers, from its own start, so one scrape proves nothing about another. A caller is
 * kept, with a date of its own, until seven days of scrapes have not shown it.
 */
export function addUpCallers(
  before: DatedSighting[],
  scrapes: DatedSighting[],
): { kept: DatedSighting[]; lapsed: DatedSighting[] } {
  const [scrape] = scrapes;
  if (!scrape) return { kept: before, lapsed: [] };
  const callers = new Map(
    scrapes.flatMap((each) => each.facts.map((fact) => [fact.name, { ...each, facts: [fact] }])),
  );
  const daysSince = (time: string): number =>
    daysBetween(dayOf(new Date(time)), dayOf(new Date(scrape.seen.at)));
  const quiet = before
    .filter(({ facts: [call] }) => call && !callers.has(call.name))
    .map((old) => ({ ...old, missedSince: old.missedSince ?? scrape.seen.at }));
  const hasLapsed = ({ seen, missedSince }: (typeof quiet)[number]): boolean =>
    daysSince(seen.at) >= QUIET_DAYS && daysSince(missedSince) >= QUIET_DAYS - 1;
  return {
    kept: [{ ...scrape, facts: [] }, ...quiet.filter((old) => !hasLapsed(old)), ...callers.values()],
    lapsed: quiet.filter(hasLapsed),
  };
}

import ical, { ICalEventTransparency } from 'ical-generator';
import type { Part } from '@/lib/plans/view/plan';
import { Prisma } from '@/lib/platform/database/types';
import { DAY_MS } from '@/lib/platform/dates';
import { oneLine } from '@/lib/platform/wording';
import { deadlinesOf, type Deadline } from './deadlines';
import type { ExportDocument } from './model';
import { rolloutDeadlines } from './rollout/deadlines';
import { joined } from './sentences';

/** What a calendar needs of a plan. */
export const DATED: Partial<Part> = { lines: undefined, items: Prisma.sql`due IS NOT NULL` };

/** Outlook and Apple Calendar are asked to fetch a subscription this often. */
const REFRESH_SECONDS = 3600;

/** Due dates and ends of support, as all-day events that don't make anyone look busy. */
export function toIcsFile({ rollout, ...document }: ExportDocument): string {
  const { clusters, exportedAt } = document;
  const deadlines = rollout ? rolloutDeadlines({ ...document, rollout }) : clusters.flatMap(deadlinesOf);
  return toCalendar(deadlines, exportedAt);
}

export function toCalendar(
  deadlines: Deadline[],
  exportedAt: Date,
  subscription?: { name: string; sequence: number },
): string {
  const events = deadlines.map(({ id, day, summary, lines, url }) => ({
    id: `${id}@pilotage`,
    sequence: subscription?.sequence,
    allDay: true,
    start: new Date(day),
    end: new Date(Date.parse(day) + DAY_MS),
    stamp: exportedAt,
    transparency: ICalEventTransparency.TRANSPARENT,
    summary: oneLine(summary),
    // Google Calendar reads a description as HTML.
    description: joined(
      [...lines.map((line) => line && oneLine(line).replaceAll('<', '‹').replaceAll('>', '›')), url],
      '\n',
    ),
    url,
  }));
  const prodId = { company: 'Pilotage', product: 'Pilotage', language: 'EN' };
  const [name, ttl] = subscription ? [oneLine(subscription.name), REFRESH_SECONDS] : ['Kubernetes upgrades'];
  return `${ical({ prodId, name, ttl, events }).toString()}\r\n`;
}

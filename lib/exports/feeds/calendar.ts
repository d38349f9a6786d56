import { Prisma } from '@/lib/platform/database/types';
import { DAY_MS } from '@/lib/platform/dates';
import { rolloutsOf } from '@/lib/rollouts/stored';
import type { TeamScope } from '@/lib/teams/scope';
import { dueDates, sharedEndsOfSupport } from '../deadlines';
import { fleetDocument } from '../document';
import { fileIn } from '../formats';
import { DATED, toCalendar } from '../ics';
import { scheduledIn } from '../rollout/deadlines';
import { rolloutDocument } from '../rollout/document';

/** A team's waves, due dates and ends of support, each once however many clusters have it. */
export async function teamCalendar(scope: TeamScope, url: string): Promise<File> {
  const fleet = await fleetDocument(scope, url, {}, DATED);
  const uncancelled = await scope.read((tx) => rolloutsOf(tx, Prisma.sql`"cancelledAt" IS NULL`));
  const rollouts = await Promise.all(
    uncancelled
      .filter(({ status }) => status === 'open')
      .map(({ id }) => rolloutDocument(scope, id, url, { part: DATED })),
  );
  const inTasks = new Set(rollouts.flatMap(({ clusters }) => clusters.flatMap(dueDates)).map(({ id }) => id));
  const deadlines = [
    ...sharedEndsOfSupport(fleet).map((end) => ({
      ...end,
      id: `${end.id}-${scope.teamId}`,
      summary: `${scope.name}: ${end.summary}`,
    })),
    ...rollouts.flatMap(scheduledIn),
    ...fleet.clusters.flatMap(dueDates).filter(({ id }) => !inTasks.has(id)),
  ];
  const calendar = toCalendar(deadlines, fleet.exportedAt, {
    name: `Kubernetes upgrades: ${scope.name}`,
    // Google Calendar takes a change only with a higher number. This rises with each of the team's writes, and for what a sync or time changes, daily.
    sequence: scope.lastEventId + Math.floor(Date.now() / DAY_MS),
  });
  return fileIn('ics', 'calendar', calendar);
}

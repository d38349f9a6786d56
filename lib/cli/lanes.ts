import type { RunnerOptions } from 'graphile-worker';
import { notifyOfEvent } from '@/lib/activity/notify';
import { inBackground } from '@/lib/background/background';
import { deliver } from '@/lib/destinations/deliver';
import { canMail, forgetOldMailboxes } from '@/lib/mail/mailboxes';
import { sendOwed } from '@/lib/mail/outbox';
import { queueDailyMail } from '@/lib/mail/personal';
import { database } from '@/lib/platform/database/client';
import { refreshStatistics } from '@/lib/platform/database/statistics';
import { hasListeners } from '@/lib/platform/events';
import { log } from '@/lib/platform/log';
import type { Settings } from '@/lib/platform/settings';
import { allTeamIds } from '@/lib/teams/teams';
import type { Jobs } from '@/lib/platform/jobs';

type Tasks = { [Name in keyof Jobs]: (payload: Jobs[Name]) => Promise<void> };

/** Some jobs, and a runner of their own. */
export interface Lane extends RunnerOptions {
  tasks: Partial<Tasks>;
}

// The sync is hourly, so that one which failed is soon tried again. One that worked stands for a day.
// Announcements are for what time alone brings about, such as the end of a soak.
const CRONTAB = `
17 * * * * sync
47 * * * * age-evidence
0 * * * * mail-round
*/5 * * * * announce {teamId: null}`;

/** Jobs that wait for another server are kept apart, so that a slow one holds up no other work. */
export function lanesFor(settings: Settings): Lane[] {
  const { deliver: send, mail, ...work } = tasksFor(settings);
  // With a local queue, one of the lane's idle workers asks for jobs, and not each of them.
  const sending = { parsedCronItems: [], maxPoolSize: 2, preset: { worker: { localQueue: { size: 2 } } } };
  return [
    { tasks: work, concurrency: 3, maxPoolSize: 4, crontab: CRONTAB },
    { tasks: { deliver: send }, concurrency: 64, ...sending },
    // Mail services allow a sender few connections at a time.
    ...(canMail() ? [{ tasks: { mail }, concurrency: 3, ...sending }] : []),
  ];
}

function tasksFor({ upstream }: Settings): Tasks {
  return {
    async sync() {
      const error = await inBackground('syncCatalog', { upstream, onlyIfDue: true });
      if (error && upstream !== 'off') log.warn(error);
    },
    async 'reconcile-plans'({ teamId }) {
      for (const id of await teamsOf(teamId)) {
        await inBackground('reconcileWithCatalog', id);
        await inBackground('notifyOfNews', id);
        await announceFor(id);
      }
    },
    async 'age-evidence'() {
      for (const id of await allTeamIds()) await inBackground('reconcileWithAge', id);
    },
    'fold-snapshots': ({ teamId, clusterId }) => inBackground('tidySnapshots', teamId, clusterId),
    'refresh-statistics': refreshStatistics,
    notify: ({ teamId, eventId }) => notifyOfEvent(teamId, eventId),
    mail: ({ holderId }) => sendOwed(holderId),
    async 'mail-round'() {
      await queueDailyMail();
      await forgetOldMailboxes();
    },
    async announce({ teamId }) {
      for (const id of await teamsOf(teamId)) await announceFor(id);
    },
    deliver,
  };
}

async function teamsOf(teamId: string | null): Promise<string[]> {
  return teamId === null ? allTeamIds() : [teamId];
}

/** A team with no destination starts no thread. */
async function announceFor(teamId: string): Promise<void> {
  if (await hasListeners(database(), teamId)) await inBackground('announce', teamId);
}

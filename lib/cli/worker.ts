import { setTimeout as sleep } from 'node:timers/promises';
import { Logger, run, type Runner, type RunnerOptions, type TaskList } from 'graphile-worker';
import type pg from 'pg';
import { notifyOfEvent } from '@/lib/activity/notify';
import { inBackground } from '@/lib/background/background';
import { requestSync } from '@/lib/catalog/sync/commands';
import { deliver } from '@/lib/destinations/deliver';
import { canMail, forgetOldMailboxes } from '@/lib/mail/mailboxes';
import { sendOwed } from '@/lib/mail/outbox';
import { queueDailyMail } from '@/lib/mail/personal';
import { database, databaseUrl } from '@/lib/platform/database/client';
import { LOCKS, openSession, tryLock } from '@/lib/platform/database/locks';
import { refreshStatistics } from '@/lib/platform/database/statistics';
import { messageOf } from '@/lib/platform/errors';
import { hasListeners } from '@/lib/platform/events';
import { queueJob, type Jobs } from '@/lib/platform/jobs';
import { log } from '@/lib/platform/log';
import type { Settings } from '@/lib/platform/settings';
import { allTeamIds } from '@/lib/teams/teams';

type Tasks = { [Name in keyof Jobs]: (payload: Jobs[Name]) => Promise<void> };

export interface Worker {
  /** Resolves once the jobs that are running have ended. */
  stop(): Promise<void>;
}

interface Shift extends Worker {
  /** Resolves when the database has gone away, or the runner has given up. */
  broken: Promise<unknown>;
}

const RETRY_MS = 1000;

/** Jobs that mostly wait for another server. They have a runner of their own, so that a slow one holds up no other work. */
const SENDING: string[] = ['deliver'] satisfies (keyof Jobs)[];

// The sync is hourly, so that one which failed is soon tried again. One that worked stands for a day.
// Announcements are for what time alone brings about, such as the end of a soak.
const CRONTAB = `
17 * * * * sync
47 * * * * age-evidence
0 * * * * mail-round
*/5 * * * * announce {teamId: null}`;

/** Runs background jobs. It starts afresh after every loss of the database, which leaves jobs locked. */
export async function startWorker(settings: Settings): Promise<Worker> {
  const tasks = tasksFor(settings);
  let shift = await startShift(tasks, { syncNow: true });
  let isStopped = false;

  async function resumeAfterOutages(): Promise<void> {
    while (!isStopped) {
      await shift.broken;
      void shift.stop();
      await sleep(RETRY_MS);
      if (isStopped) return;
      try {
        shift = await startShift(tasks, { syncNow: false });
        log.info('Background jobs have resumed');
      } catch (error) {
        log.debug({ reason: messageOf(error) }, 'Background jobs are waiting for the database');
      }
    }
  }
  void resumeAfterOutages();

  return {
    stop() {
      isStopped = true;
      return shift.stop();
    },
  };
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

async function startShift(tasks: Tasks, { syncNow }: { syncNow: boolean }): Promise<Shift> {
  const session = await openSession(databaseUrl());
  const disconnected = new Promise((resolve) => session.once('end', resolve));
  const runners: Runner[] = [];
  let stopping: Promise<unknown> | undefined;
  const stop = async (): Promise<void> =>
    void (await (stopping ??= Promise.allSettled([
      ...runners.map((runner) => runner.stop()),
      session.end(),
    ])));
  try {
    const isFirst = await joinWorkers(session);
    // A job that was running when its process died would stay locked for four hours. Every job can run twice.
    await session.query(`
      SELECT graphile_worker.force_unlock_workers(
        array(SELECT DISTINCT locked_by FROM graphile_worker.jobs WHERE locked_by IS NOT NULL))`);
    await (syncNow && isFirst ? requestSync() : queueJob(database(), 'sync', {}));
    await queueJob(database(), 'reconcile-plans', { teamId: null });
    await queueJob(database(), 'mail-round', {});

    const all = Object.entries(tasks);
    runners.push(
      await startRunner(
        all.filter(([name]) => !SENDING.includes(name) && name !== 'mail'),
        { concurrency: 3, maxPoolSize: 4, crontab: CRONTAB },
      ),
    );
    runners.push(
      await startRunner(
        all.filter(([name]) => SENDING.includes(name)),
        { concurrency: 24, maxPoolSize: 3, parsedCronItems: [] },
      ),
    );
    // Mail services allow a sender few connections at a time.
    if (canMail())
      runners.push(
        await startRunner([['mail', tasks.mail]], { concurrency: 3, maxPoolSize: 2, parsedCronItems: [] }),
      );
    return {
      broken: Promise.race([disconnected, ...runners.map(({ promise }) => promise)]).catch(() => undefined),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

function startRunner(tasks: [string, unknown][], options: RunnerOptions): Promise<Runner> {
  return run({
    ...options,
    connectionString: databaseUrl(),
    noHandleSignals: true,
    taskList: Object.fromEntries(tasks) as TaskList,
    logger: new Logger(() => (level, message) => {
      if (level === 'error') log.error(message);
    }),
  });
}

/** Whether no other process runs this database's jobs. */
async function joinWorkers(session: pg.Client): Promise<boolean> {
  const isFirst = await tryLock(session, LOCKS.workers);
  await session.query('SELECT pg_advisory_lock_shared($1)', [LOCKS.workers]);
  if (isFirst) await session.query('SELECT pg_advisory_unlock($1)', [LOCKS.workers]);
  return isFirst;
}

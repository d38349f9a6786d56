import { setTimeout as sleep } from 'node:timers/promises';
import { Logger, run, type Runner, type TaskList } from 'graphile-worker';
import type pg from 'pg';
import { requestSync } from '@/lib/catalog/sync/commands';
import { database, databaseUrl } from '@/lib/platform/database/client';
import { LOCKS, openSession, tryLock } from '@/lib/platform/database/locks';
import { messageOf } from '@/lib/platform/errors';
import { queueJob } from '@/lib/platform/jobs';
import { log } from '@/lib/platform/log';
import type { Settings } from '@/lib/platform/settings';
import { lanesFor, type Lane } from './lanes';

export interface Worker {
  /** Resolves once the jobs that are running have ended. */
  stop(): Promise<void>;
}

interface Shift extends Worker {
  /** Resolves when the database has gone away, or the runner has given up. */
  broken: Promise<unknown>;
}

const RETRY_MS = 1000;

/** Runs background jobs. It starts afresh after every loss of the database, which leaves jobs locked. */
export async function startWorker(settings: Settings): Promise<Worker> {
  const lanes = lanesFor(settings);
  let shift = await startShift(lanes, { syncNow: true });
  let isStopped = false;

  async function resumeAfterOutages(): Promise<void> {
    while (!isStopped) {
      await shift.broken;
      void shift.stop();
      await sleep(RETRY_MS);
      if (isStopped) return;
      try {
        shift = await startShift(lanes, { syncNow: false });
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

async function startShift(lanes: Lane[], { syncNow }: { syncNow: boolean }): Promise<Shift> {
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

    for (const lane of lanes) runners.push(await startRunner(lane));
    return {
      broken: Promise.race([disconnected, ...runners.map(({ promise }) => promise)]).catch(() => undefined),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

function startRunner({ tasks, ...options }: Lane): Promise<Runner> {
  return run({
    ...options,
    connectionString: databaseUrl(),
    noHandleSignals: true,
    taskList: tasks as TaskList,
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

import { recordEvent } from '@/lib/platform/events';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { requireCluster } from './queries';
import { isRegular, patienceFor, runsAfter, usualPause } from './schedule';

// Each sender's pushes are kept apart, so that a person's can't stand in for those of a collector that has died.

export interface Collector {
  clusterId: string;
  lastPushAt: Date;
  /** Its longest usual pause. */
  everyMinutes: number;
  isQuiet: boolean;
}

/** Of the active clusters that have one, or of that one. Where a collector has been replaced, the newer counts. */
export function collectorsOf(tx: TeamTransaction, now: Date, clusterId?: string): Promise<Collector[]> {
  return tx.$queryRaw`
    SELECT DISTINCT ON ("clusterId") "clusterId", "lastPushAt", "everyMinutes", "quietAt" < ${now} AS "isQuiet"
    FROM "Sender" JOIN "Cluster" c ON c.id = "clusterId"
    WHERE "quietAt" IS NOT NULL AND "archivedAt" IS NULL AND c.id = coalesce(${clusterId ?? null}, c.id)
    ORDER BY "clusterId", "lastPushAt" DESC`;
}

/** A sender that doesn't say its pace has to show one, by some equal pauses in a row. */
export async function notePush(
  tx: TeamTransaction,
  { teamId, userId, token }: TeamScope,
  { clusterId, at, everyMinutes: said = 0 }: { clusterId: string; at: Date; everyMinutes?: number },
): Promise<void> {
  const [key, inARow] = said ? ['scheduled', 0] : token === 'read-write' ? [userId, 3] : ['push-only', 2];
  const id = { teamId, clusterId, key };
  const before = await tx.sender.findUnique({ where: { teamId_clusterId_key: id } });
  const runs = runsAfter(before?.runs.map(Number) ?? [], at.getTime());
  const isCollector = said > 0 || !!before?.quietAt || isRegular(runs, inARow);
  // A CronJob's schedule can be edited apart from what its command says.
  const everyMinutes = Math.max(said, Math.round(usualPause(runs) / 60_000)) || (before?.everyMinutes ?? 0);
  const row = {
    runs: runs.map((run) => new Date(run)),
    lastPushAt: at,
    everyMinutes,
    quietAt: isCollector ? new Date(at.getTime() + patienceFor(everyMinutes * 60_000)) : null,
  };
  if (isCollector && (await collectorsOf(tx, at, clusterId))[0]?.isQuiet)
    await recordEvent(tx, { teamId, userId: null }, 'collector.resumed', { clusterId });
  await tx.sender.upsert({
    where: { teamId_clusterId_key: id },
    create: { ...id, ...row },
    update: row,
    select: { key: true },
  });
}

/** For one that was removed on purpose. If it pushes again, it is learnt again. */
export function forgetCollector(scope: TeamScope, clusterId: string): Promise<void> {
  return scope.write('work', async (tx) => {
    await requireCluster(tx, { id: clusterId });
    const { count } = await tx.sender.deleteMany({ where: { clusterId, quietAt: { not: null } } });
    if (count > 0) await recordEvent(tx, scope, 'collector.forgotten', { clusterId });
  });
}

import type { Delivery } from '@/lib/platform/database/types';
import { recordAndNotify } from '@/lib/platform/events';
import { queueJob } from '@/lib/platform/jobs';
import { nextAttemptAt, type Attempt } from '@/lib/platform/retries';
import { writeAsPilotage, writeOutOfTurn, type TeamTransaction } from '@/lib/teams/scope';
import { CHANNELS } from './channels';
import type { Receiver } from './channels/model';
import { setPaused, type Addressee } from './deliveries';
import type { DestinationKind, Message } from './model';

// A destination has one job, which makes one attempt and queues itself for the next. No transaction is open meanwhile,
// so a slow receiver holds up only its own messages.

/** Slack takes a message a second. */
const SPACING_MS = 1000;
const LONGEST_REST_MS = 12 * 3_600_000;

/** Nobody else tries meanwhile. An attempt renews it, so only one whose process died is made again after this. */
const CLAIM_MS = 15_000;

type Claimed = Delivery & { destination: Receiver & { kind: string; restsUntil: Date } };

export async function deliver(to: Addressee): Promise<void> {
  const delivery = await writeAsPilotage(to.teamId, (tx) => claim(tx, to));
  if (!delivery) return;
  const { destination, id, createdAt } = delivery;
  const letter = { id, createdAt, message: delivery.message as unknown as Message };
  const renewing = setInterval(() => void renewClaim(to), CLAIM_MS / 3);
  try {
    const attempt = await CHANNELS[destination.kind as DestinationKind].send(destination, letter);
    await writeAsPilotage(to.teamId, (tx) => record(tx, to, delivery, attempt));
  } finally {
    clearInterval(renewing);
  }
}

async function claim(tx: TeamTransaction, to: Addressee): Promise<Claimed | null> {
  const next = await nextFor(tx, to);
  if (!next) return null;
  const isDue = dueAt(next) <= new Date();
  if (isDue) await rest(tx, to, CLAIM_MS);
  await queueNext(tx, to);
  return isDue ? next : null;
}

/** It waits for no other write. If it fails, the worst is a message sent twice. */
async function renewClaim({ id, teamId }: Addressee): Promise<void> {
  const restsUntil = new Date(Date.now() + CLAIM_MS);
  await writeOutOfTurn(teamId, (tx) =>
    tx.destination.updateMany({ where: { id, restsUntil: { lt: restsUntil } }, data: { restsUntil } }),
  ).catch(() => undefined);
}

async function record(
  tx: TeamTransaction,
  to: Addressee,
  delivery: Delivery,
  attempt: Attempt,
): Promise<void> {
  const { result, answer, waitMs = 0 } = attempt;
  const attempts = delivery.attempts + 1;
  const nextAt = result === 'retry' ? nextAttemptAt(attempts) : null;
  const isHopeless =
    result === 'gone' || (result === 'retry' && !nextAt && !(await hasTakenAny(tx, delivery)));
  const ending = result === 'delivered' ? 'delivered' : nextAt || isHopeless ? null : 'failed';
  const { count } = await tx.delivery.updateMany({
    where: { id: delivery.id, destination: { pausedBecause: null } },
    data: { attempts, answer, ...(ending && { state: ending }), ...(nextAt && { nextAt }) },
  });
  // Someone has paused or removed the destination meanwhile.
  if (count === 0) return;
  if (isHopeless) {
    await setPaused(tx, to.id, result === 'gone' ? answer : `It took nothing for a day. ${answer}`);
    const pilotage = { teamId: to.teamId, userId: null };
    return recordAndNotify(tx, pilotage, 'destination.paused', [{ data: { destinationId: to.id } }]);
  }
  await rest(tx, to, Math.min(Math.max(waitMs, SPACING_MS), LONGEST_REST_MS));
  await queueNext(tx, to);
}

/** Of what came after this one. If it has, the fault is this message's. */
async function hasTakenAny(tx: TeamTransaction, { destinationId, createdAt }: Delivery): Promise<boolean> {
  return (
    (await tx.delivery.count({
      where: { destinationId, state: 'delivered', createdAt: { gt: createdAt } },
    })) > 0
  );
}

function nextFor(tx: TeamTransaction, { id }: Addressee): Promise<Claimed | null> {
  return tx.delivery.findFirst({
    where: { destinationId: id, state: 'pending', destination: { pausedBecause: null } },
    orderBy: { nextAt: 'asc' },
    include: { destination: { omit: { told: true } } },
  });
}

function dueAt({ nextAt, destination: { restsUntil } }: Claimed): Date {
  return nextAt > restsUntil ? nextAt : restsUntil;
}

async function rest(tx: TeamTransaction, { id }: Addressee, ms: number): Promise<void> {
  await tx.destination.updateMany({ where: { id }, data: { restsUntil: new Date(Date.now() + ms) } });
}

async function queueNext(tx: TeamTransaction, to: Addressee): Promise<void> {
  const next = await nextFor(tx, to);
  if (next) await queueJob(tx, 'deliver', { id: to.id, teamId: to.teamId }, dueAt(next));
}

import type { Delivery, Destination, Prisma } from '@/lib/platform/database/types';
import { queueJob } from '@/lib/platform/jobs';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { Message, Told } from './model';

/** How many of a destination's deliveries are kept. */
const LOG_LENGTH = 100;

export type Addressee = Pick<Destination, 'id' | 'teamId'>;

/** `keys` are those of the facts that it tells of. */
export async function queueDelivery(
  tx: TeamTransaction,
  to: Addressee,
  message: Message,
  keys: string[],
): Promise<void> {
  await logDelivery(tx, to, message, { keys, state: 'pending' });
  await queueJob(tx, 'deliver', { id: to.id, teamId: to.teamId });
}

export async function logDelivery(
  tx: TeamTransaction,
  { id: destinationId, teamId }: Addressee,
  message: Message,
  fields: Pick<Delivery, 'state'> & Partial<Pick<Delivery, 'id' | 'keys' | 'attempts' | 'answer'>>,
): Promise<void> {
  const stored = { type: message.type, message: message as unknown as Prisma.InputJsonObject };
  await tx.delivery.createMany({ data: { teamId, destinationId, ...stored, ...fields } });
  await tx.$executeRaw`
    DELETE FROM "Delivery" WHERE state <> 'pending' AND id IN (
      SELECT id FROM "Delivery" WHERE "destinationId" = ${destinationId} ORDER BY "createdAt" DESC OFFSET ${LOG_LENGTH})`;
}

/**
 * With null, resumes. Either way the messages that were waiting are given up and their facts are untold, so that a
 * destination which comes back hears what is still true, and not a backlog.
 */
export async function setPaused(
  tx: TeamTransaction,
  id: string,
  pausedBecause: string | null,
): Promise<void> {
  const waiting = await tx.delivery.updateManyAndReturn({
    where: { destinationId: id, state: 'pending' },
    data: { state: 'failed' },
    select: { type: true, keys: true },
  });
  const told = (await tx.destination.findFirstOrThrow({ where: { id } })).told as Told;
  for (const { type, keys } of waiting as { type: keyof Told; keys: string[] }[]) {
    const untold = new Set(keys);
    told[type] = (told[type] ?? []).filter((key) => !untold.has(key));
  }
  await tx.destination.updateMany({ where: { id }, data: { pausedBecause, told, restsUntil: new Date() } });
}

import { onTestFinished, vi } from 'vitest';
import { announce } from '@/lib/destinations/announce';
import { addDestination } from '@/lib/destinations/commands';
import { deliver } from '@/lib/destinations/deliver';
import type { Message } from '@/lib/destinations/model';
import { getDestination } from '@/lib/destinations/queries';
import { destinationSchema } from '@/lib/destinations/schema';
import { database } from '@/lib/platform/database/client';
import type { TeamScope } from '@/lib/teams/scope';
import { startReceiver, type Answer } from './receiver';

/** A receiver that the operator has allowed, for as long as the test lasts. */
export async function allowedReceiver(...answers: Answer[]) {
  const receiver = await startReceiver(...answers);
  vi.stubEnv('PILOTAGE_OUTBOUND_ALLOW', '127.0.0.1');
  onTestFinished(() => (receiver.close(), void vi.unstubAllEnvs()));
  return receiver;
}

/** A destination with its receiver, and ways to do what its jobs would. */
export async function newDestination(owner: TeamScope, fields: object = {}) {
  const receiver = await allowedReceiver();
  const input = destinationSchema.parse({ kind: 'webhook', target: receiver.url, ...fields });
  const { id, secret } = await addDestination(owner, input);
  const seen = new Set<string>();
  return {
    ...{ id, secret, receiver },
    view: () => getDestination(owner, id),
    /** The messages that were queued for it since the last call. */
    async news(now?: Date) {
      await announce(owner.teamId, now);
      const rows = await database().delivery.findMany({
        where: { destinationId: id, id: { notIn: [...seen] } },
      });
      rows.forEach((row) => seen.add(row.id));
      return rows.map(({ message }) => message as unknown as Message);
    },
    run: () => deliver({ id, teamId: owner.teamId }),
    /** Lets every wait end, and makes one attempt. */
    async runLater() {
      const past = new Date(Date.now() - 1000);
      await database().destination.update({ where: { id }, data: { restsUntil: past } });
      await database().delivery.updateMany({ where: { destinationId: id }, data: { nextAt: past } });
      await deliver({ id, teamId: owner.teamId });
    },
  };
}

/** When each waiting job of this name runs, in seconds from now, if its payload holds this id. */
export async function waitingJobs(name: string, id: string) {
  const rows = await database().$queryRaw<{ seconds: number }[]>`
    SELECT extract(epoch FROM run_at - now())::float8 AS seconds FROM graphile_worker.jobs
    WHERE task_identifier = ${name} AND strpos(key, ${id}) > 0`;
  return rows.map(({ seconds }) => seconds);
}

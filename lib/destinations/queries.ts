import { standingOf } from '@/lib/mail/mailboxes';
import type { Destination as DestinationRow } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { id as idField } from '@/lib/platform/fields';
import { People } from '@/lib/teams/members';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import type { Delivery, Destination } from './model';

/** Oldest first. */
export function listDestinations(scope: TeamScope): Promise<Destination[]> {
  return scope.read(async (tx) => {
    const people = await People.of(tx);
    const rows = await tx.destination.findMany({
      select: {
        id: true,
        kind: true,
        name: true,
        events: true,
        revision: true,
        pausedBecause: true,
        createdById: true,
        createdAt: true,
      },
      orderBy: { createdAt: 'asc' },
    });
    const log = await tx.$queryRaw<(Delivery & { destinationId: string })[]>`
      SELECT "destinationId", l.id, type, message->>'title' AS title, state, attempts, answer, l."createdAt",
             CASE WHEN state = 'pending' AND "pausedBecause" IS NULL THEN greatest("nextAt", "restsUntil") END AS "nextAt"
      FROM "Delivery" l JOIN "Destination" d ON d.id = "destinationId" ORDER BY l."createdAt" DESC`;
    const mailboxes = await tx.mailbox.findMany({ where: { purpose: 'destination', isCurrent: true } });
    return rows.map(({ createdById, ...row }) => ({
      ...(row as Pick<Destination, keyof typeof row>),
      paused: row.pausedBecause !== null,
      confirmation:
        row.kind === 'email' ? standingOf(mailboxes.find(({ holderId }) => holderId === row.id)) : null,
      createdBy: people.get(createdById),
      deliveries: log.filter(({ destinationId }) => destinationId === row.id),
    }));
  });
}

export async function getDestination(scope: TeamScope, id: string): Promise<Destination> {
  const destination = (await listDestinations(scope)).find((one) => one.id === id);
  if (!destination) throw noSuchDestination();
  return destination;
}

/** With its address and its secret, which go no further than a channel. */
export async function requireDestination(
  tx: TeamTransaction,
  id: string,
): Promise<Omit<DestinationRow, 'told'>> {
  const row =
    idField.safeParse(id).success &&
    (await tx.destination.findFirst({ where: { id }, omit: { told: true } }));
  if (!row) throw noSuchDestination();
  return row;
}

function noSuchDestination(): Refusal {
  return new Refusal('not-found', 'There is no such destination.');
}

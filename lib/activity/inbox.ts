import * as z from 'zod';
import { headlineOf } from '@/lib/catalog/entries/headline';
import { Prisma } from '@/lib/platform/database/types';
import { readEvents } from '@/lib/platform/events';
import { paths, withQuery } from '@/lib/platform/paths';
import { rolloutsUnderWay } from '@/lib/rollouts/under-way';
import { People } from '@/lib/teams/members';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { describe, type DescribedEvent } from './describe';
import type { NotificationKind } from './notify';

export interface InboxLine extends Pick<
  DescribedEvent,
  'at' | 'actor' | 'subject' | 'href' | 'cluster' | 'quote'
> {
  id: number;
  kind: NotificationKind;
  read: boolean;
}

/** Unread ones come first, so this never hides one behind what was read. */
const MOST_SHOWN = 200;

/** Lines are named one by one, so that "mark all as read" never takes one that arrived unseen. */
export const readMarkSchema = z.object({
  ids: z.array(z.int()).max(MOST_SHOWN),
  read: z.boolean().default(true),
});

/** A deleted comment is left out on reading, because the job that tells of it may still be running. */
function linesOf(userIds: string[]): Prisma.Sql {
  return Prisma.sql`"Notification" n WHERE "userId" = ANY(${userIds}) AND (
    SELECT "deletedAt" FROM "Comment" WHERE id = (SELECT data->>'commentId' FROM "Event" WHERE id = n."eventId")) IS NULL`;
}

export function inboxOf(scope: TeamScope): Promise<InboxLine[]> {
  return scope.read((tx) => inboxLines(tx, scope));
}

/** Newest first: what the inbox shows, or the lines with these ids. */
export async function inboxLines(
  tx: TeamTransaction,
  scope: TeamScope,
  ids?: number[],
): Promise<InboxLine[]> {
  const which = ids
    ? Prisma.sql`AND id = ANY(${ids})`
    : Prisma.sql`ORDER BY "readAt" DESC NULLS FIRST, id DESC LIMIT ${MOST_SHOWN}`;
  const shown = await tx.$queryRaw<{ id: bigint }[]>`SELECT id FROM ${linesOf([scope.userId])} ${which}`;
  const rows = await tx.notification.findMany({
    where: { id: { in: shown.map(({ id }) => id) } },
    include: { entry: { select: { id: true, title: true, text: true } } },
  });
  const found = await readEvents(
    tx,
    Prisma.sql`WHERE e.id = ANY(${rows.flatMap((row) => row.eventId ?? [])})`,
  );
  const rollouts = await rolloutsUnderWay(tx);
  // While a cluster is on its way in a rollout, its items are worked on there.
  const events = (await describe(tx, scope.slug, await People.of(tx), found)).map((event, index) => {
    const itemId = found[index]?.itemId;
    const rollout = itemId && rollouts.find(({ left }) => left.includes(event.cluster ?? ''));
    return rollout
      ? { ...event, cluster: rollout.name, href: paths.task(scope.slug, rollout.id, itemId) }
      : event;
  });
  return rows
    .map(({ id, kind, at, readAt, eventId, entry }): InboxLine => {
      const {
        actor = null,
        subject = null,
        href = null,
        cluster = null,
        quote = null,
      } = events.find((one) => one.id === Number(eventId)) ?? {};
      const about = entry
        ? { subject: headlineOf(entry), href: withQuery(paths.entry(entry.id), { team: scope.slug }) }
        : { subject, href };
      return {
        id: Number(id),
        kind: kind as NotificationKind,
        at,
        read: readAt !== null,
        actor,
        cluster,
        quote,
        ...about,
      };
    })
    .sort((a, b) => b.id - a.id);
}

export function markRead(scope: TeamScope, { ids, read }: z.output<typeof readMarkSchema>): Promise<void> {
  return scope.write('own', async (tx) => {
    await tx.notification.updateMany({
      where: { userId: scope.userId, id: { in: ids } },
      data: { readAt: read ? new Date() : null },
    });
  });
}

/** By person, for those who have any. */
export async function unreadCounts(tx: TeamTransaction, userIds: string[]): Promise<Map<string, number>> {
  if (userIds.length === 0) return new Map();
  const rows = await tx.$queryRaw<{ userId: string; count: number }[]>`
    SELECT "userId", count(*)::int FROM ${linesOf(userIds)} AND "readAt" IS NULL GROUP BY "userId"`;
  return new Map(rows.map(({ userId, count }) => [userId, count]));
}

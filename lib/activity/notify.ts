import { newsSince, urgentNews } from '@/lib/catalog/entries/for-checks';
import { isInRange, resolveRange } from '@/lib/catalog/entries/in-range';
import type { Entry } from '@/lib/catalog/entries/model';
import { audiencesBeyond } from '@/lib/catalog/entries/relevance';
import { affects } from '@/lib/catalog/changelog/advisory-range';
import { knownReleases, type KnownReleases } from '@/lib/catalog/releases/known';
import { aboutFinding } from '@/lib/discussion/comments';
import { mentionedIn } from '@/lib/discussion/mentions';
import { LIKENESS, ON_ITEMS } from '@/lib/discussion/threads';
import type { Distribution } from '@/lib/products/distributions';
import { version } from '@/lib/kubernetes/version';
import { openPlans } from '@/lib/plans/queries';
import { Prisma, type Cluster, type Comment } from '@/lib/platform/database/types';
import { readEvents, type TeamEvent } from '@/lib/platform/events';
import { queueJob } from '@/lib/platform/jobs';
import { DAY_MS } from '@/lib/platform/dates';
import { People } from '@/lib/teams/members';
import { writeAsPilotage, writeOutOfTurn, type TeamTransaction } from '@/lib/teams/scope';

export type NotificationKind = 'mention' | 'reply' | 'assignment' | 'news' | 'destination';

/** Older entries are no news, also to someone who has just joined or a cluster that has just come near them. */
const NEWS_DAYS = 30;

/** Puts an event in the inboxes of those it concerns, and queues their mail. Doing it twice changes nothing. */
export function notifyOfEvent(teamId: string, eventId: number): Promise<void> {
  return writeOutOfTurn(teamId, async (tx) => {
    const [event] = await readEvents(tx, Prisma.sql`WHERE e.id = ${eventId}`);
    if (!event) return;
    const people = await People.of(tx);
    const recipients = [...(await concernedBy(tx, event, people))].filter(
      ([userId]) => userId !== event.actorId && !people.get(userId).left,
    );
    await tx.notification.createMany({
      data: recipients.map(([userId, kind]) => ({ teamId, userId, kind, eventId, at: event.at })),
      skipDuplicates: true,
    });
    const eager = await tx.user.findMany({
      where: { id: { in: recipients.map(([userId]) => userId) }, mailPace: 'at-once' },
      select: { id: true },
    });
    for (const { id } of eager) await queueJob(tx, 'mail', { holderId: id });
  });
}

async function concernedBy(
  tx: TeamTransaction,
  event: TeamEvent,
  people: People,
): Promise<Map<string, NotificationKind>> {
  if (event.kind === 'destination.paused') {
    const owners = await tx.member.findMany({ where: { role: 'owner' } });
    return new Map(owners.map(({ userId }) => [userId, 'destination']));
  }
  if (event.kind === 'item.changed')
    return new Map(event.data.assigneeId ? [[event.data.assigneeId, 'assignment']] : []);
  if (event.kind !== 'comment.added' && event.kind !== 'comment.edited') return new Map();
  const comment = await tx.comment.findFirst({ where: { id: event.data.commentId, deletedAt: null } });
  if (!comment) return new Map();

  const mentioned = mentionedIn(comment.body, people.all).map(({ id }): [string, NotificationKind] => [
    id,
    'mention',
  ]);
  if (event.kind === 'comment.added') {
    return new Map([
      ...(await followersOf(tx, comment)).map((id): [string, NotificationKind] => [id, 'reply']),
      ...mentioned,
    ]);
  }
  const told = await tx.notification.findMany({
    where: { kind: 'mention', event: { data: { path: ['commentId'], equals: comment.id } } },
  });
  return new Map(mentioned.filter(([id]) => !told.some(({ userId }) => userId === id)));
}

/** Those who wrote in the thread before. */
async function followersOf(tx: TeamTransaction, comment: Comment): Promise<string[]> {
  const { entryId, planId, itemId, findingId, createdAt } = comment;
  if (itemId) return followersOfItems(tx, comment);
  const entry = entryId && (await tx.entry.findFirst({ where: { id: entryId }, select: { changeId: true } }));
  const thread = entry
    ? { entry }
    : findingId
      ? { finding: { report: { path: ['name'], equals: (await aboutFinding(tx, findingId)).name } } }
      : { planId };
  const earlier = await tx.comment.groupBy({
    by: 'authorId',
    where: { ...thread, deletedAt: null, createdAt: { lte: createdAt } },
  });
  return earlier.map(({ authorId }) => authorId);
}

/** With whoever they are assigned to. A comment for several clusters is in a task's thread, which all of its rollout shares. */
async function followersOfItems(tx: TeamTransaction, { id, createdAt }: Comment): Promise<string[]> {
  const rows = await tx.$queryRaw<{ userId: string }[]>`
    WITH commented AS NOT MATERIALIZED (
      SELECT "commentId", ${LIKENESS} AS key, "clusterId", "assigneeId" FROM ${ON_ITEMS}
      JOIN "Item" i ON i.id = written."itemId" JOIN "Hop" h ON h.id = "hopId" JOIN "Plan" p ON p.id = "planId"
    ), own AS (SELECT * FROM commented WHERE "commentId" = ${id})
    SELECT "assigneeId" AS "userId" FROM own WHERE "assigneeId" IS NOT NULL
    UNION SELECT "authorId" FROM commented JOIN "Comment" c ON c.id = "commentId"
    WHERE "deletedAt" IS NULL AND "createdAt" <= ${createdAt} AND key IN (SELECT key FROM own)
      AND ("clusterId" IN (SELECT "clusterId" FROM own) OR (SELECT count(*) FROM own) > 1 AND "clusterId" IN (
        SELECT unnest(w."clusterIds") FROM "Wave" w JOIN "Wave" its USING ("rolloutId")
        WHERE its."clusterIds" && ARRAY(SELECT "clusterId" FROM own)))`;
  return rows.map(({ userId }) => userId);
}

/** Tells each cluster's owner, or with none the whole team, of new advisories and urgent notes that bear on it. */
export function notifyOfNews(teamId: string): Promise<void> {
  return writeAsPilotage(teamId, async (tx) => {
    const loadedAt = await newsSince(tx);
    if (!loadedAt) return;
    const news = await urgentNews(
      tx,
      new Date(Math.max(loadedAt.getTime(), Date.now() - NEWS_DAYS * DAY_MS)),
    );
    if (news.length === 0) return;
    const clusters = await tx.cluster.findMany({ where: { archivedAt: null } });
    const targets = new Map((await openPlans(tx)).map((plan) => [plan.clusterId, plan.target]));
    const known = await knownReleases(tx);
    const everyone = (await People.of(tx)).working.map(({ id }) => id);

    const data = news.flatMap((entry) => {
      const concerned = clusters.filter(
        (cluster) =>
          cluster.createdAt < entry.firstSeenAt && bearsOn(entry, cluster, targets.get(cluster.id), known),
      );
      const userIds = concerned.flatMap(({ ownerId }) =>
        ownerId && everyone.includes(ownerId) ? [ownerId] : everyone,
      );
      return [...new Set(userIds)].map((userId) => ({
        teamId,
        userId,
        kind: 'news',
        entryId: entry.id,
        at: entry.firstSeenAt,
      }));
    });
    await tx.notification.createMany({ data, skipDuplicates: true });
  });
}

/** An advisory on the version it runs, or anything on its way: its plan's, or with none the way to the next minor. */
function bearsOn(entry: Entry, cluster: Cluster, target: string | undefined, known: KnownReleases): boolean {
  if (audiencesBeyond(cluster.distribution as Distribution).includes(entry.audience)) return false;
  const from = version(cluster.version);
  if (entry.details.advisory && affects(entry.details.advisory.affected, from)) return true;
  const last = target ? version(target).minor : from.minor + 1;
  for (let minor = from.minor; minor <= last; minor++) {
    if (isInRange(entry, resolveRange({ from, to: { ...from, minor, patch: null } }, known.all))) return true;
  }
  return false;
}

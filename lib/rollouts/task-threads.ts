import { mentionPattern } from '@/lib/discussion/mentions';
import type { RenderedComment } from '@/lib/discussion/queries';
import { LIKENESS, ON_ITEMS, type Comment } from '@/lib/discussion/threads';
import { Prisma } from '@/lib/platform/database/types';
import { renderTyped } from '@/lib/platform/markdown';
import { People } from '@/lib/teams/members';
import type { TeamTransaction } from '@/lib/teams/scope';
import { clustersInWords } from './listed';
import type { Rollout } from './model';
import { everIn } from './stored';
import { itemsIn, TASK, taskId, type Task } from './tasks';
import { clustersOf, hopsOf } from './waves';

export type TaskThread = (RenderedComment & { writtenFor: string })[];

/**
 * A row for each task, comment and cluster that it was written for. It goes by like items, so what a cluster has learned stays
 * when it is planned anew, archived or taken out. A comment on the task's entry or add-on has no cluster.
 */
function threadsOf(rollout: Rollout, hop?: string, where = Prisma.sql`true`): Prisma.Sql {
  return Prisma.sql`(
    WITH own AS (
      SELECT DISTINCT ${TASK} AS task, ${LIKENESS} AS likeness,
        (SELECT report->>'name' FROM "Finding" WHERE id = i."findingId" AND "sharedKey" IS NOT NULL) AS addon
      FROM ${itemsIn(hopsOf(clustersOf(rollout), hop))} WHERE ${where})
    -- The limits have Postgres start from the comments, and not from every item of the clusters.
    SELECT task, "commentId", cluster.name AS cluster FROM ${ON_ITEMS},
      LATERAL (SELECT "hopId", ${LIKENESS} AS likeness FROM "Item" i WHERE id = "itemId" LIMIT 1) AS i JOIN own USING (likeness),
      LATERAL (SELECT c.id, name FROM "Hop" h JOIN "Plan" p ON p.id = "planId" JOIN "Cluster" c ON c.id = "clusterId" WHERE h.id = "hopId" LIMIT 1) AS cluster
    WHERE cluster.id IN ${everIn(rollout)}
    UNION SELECT task, c.id, NULL FROM "Comment" c JOIN "Entry" e ON e.id = "entryId" JOIN own ON task = "changeId"
    UNION SELECT task, c.id, NULL FROM "Comment" c JOIN own ON addon = (SELECT report->>'name' FROM "Finding" WHERE id = c."findingId")
    WHERE c."findingId" IS NOT NULL
  ) AS thread JOIN "Comment" c ON c.id = "commentId" AND c."deletedAt" IS NULL`;
}

/** Of one hop's tasks, by id. */
export async function commentCounts(
  tx: TeamTransaction,
  rollout: Rollout,
  tasks: Task[],
  hop?: string,
): Promise<Map<string, number>> {
  // Most items are steps, and any one of a step's stands for the others.
  const samples = [...new Set(tasks.flatMap(({ variants }) => variants[0]?.hops[0]?.id ?? []))];
  const where = Prisma.sql`i.kind <> 'step' OR hop.id = ANY(${samples})`;
  const rows = await tx.$queryRaw<{ task: string; count: number }[]>`
    SELECT task, count(DISTINCT c.id)::int FROM ${threadsOf(rollout, hop, where)} GROUP BY task`;
  return new Map(rows.map(({ task, count }) => [taskId(task), count]));
}

/** Of the task that these items make up. Oldest first. */
export async function threadOf(
  tx: TeamTransaction,
  rollout: Rollout,
  itemIds: string[],
): Promise<TaskThread> {
  const rows = await tx.$queryRaw<(Omit<Comment, 'author'> & { authorId: string; clusters: string[] })[]>`
    SELECT c.id, body, "authorId", "createdAt", "editedAt" IS NOT NULL AS edited, revision,
           array_remove(array_agg(cluster), NULL) AS clusters
    FROM ${threadsOf(rollout, undefined, Prisma.sql`i.id = ANY(${itemIds})`)} GROUP BY c.id ORDER BY "createdAt", c.id`;
  const people = await People.of(tx);
  const mentions = mentionPattern(people.all);
  return rows.map(({ authorId, clusters, ...comment }) => ({
    ...comment,
    author: people.get(authorId),
    html: renderTyped(comment.body, mentions),
    writtenFor: clustersInWords(rollout, clusters) || 'the whole team',
  }));
}

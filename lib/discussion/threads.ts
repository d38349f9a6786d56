import { groupBy } from '@/lib/platform/collections';
import { Prisma } from '@/lib/platform/database/types';
import type { People, Person } from '@/lib/teams/members';
import type { TeamTransaction } from '@/lib/teams/scope';

export interface Comment {
  id: string;
  body: string;
  author: Person;
  createdAt: Date;
  edited: boolean;
  revision: number;
}

/** What a list needs of a thread, in place of its comments. */
export interface ThreadMark {
  length: number;
  /** It grows with every change to the thread. */
  version: number;
}

/** An entry's thread shows on every backport, an add-on's on each of its findings, and an item's follows it from hop to hop of its cluster. */
export interface Threads<Thread> {
  onChange(changeId: string): Thread;
  onAddon(name: string): Thread;
  onItem(clusterId: string, key: string): Thread;
  onPlan(planId: string): Thread;
}

export interface WantedThreads {
  changeIds?: string[];
  /** By the `name` of their findings. */
  addons?: string[];
  /** Those on these clusters' items, or with `itemKey` on one of them. */
  clusterIds?: string[];
  itemKey?: string;
  planIds?: string[];
}

export type ThreadReader<Thread> = (
  tx: TeamTransaction,
  wanted: WantedThreads,
  people: People,
) => Promise<Threads<Thread>>;

/** A row for each comment and each item that it was written to. */
export const ON_ITEMS = Prisma.sql`(
  SELECT id AS "commentId", "itemId" FROM "Comment" WHERE "itemId" IS NOT NULL
  UNION ALL SELECT "commentId", "itemId" FROM "SharedComment") AS written`;

/** What the "Item" `i` has in common with its like on other clusters: its key, which for a step is less its distribution. */
export const LIKENESS = Prisma.sql`(CASE WHEN i.kind = 'step' THEN substr(i.key, 5 + strpos(substr(i.key, 6), ':')) ELSE i.key END)`;

type Row = Omit<Comment, 'author'> & { thread: string; authorId: string };

/** Oldest comment first. */
export const readComments: ThreadReader<Comment[]> = async (tx, wanted, people) => {
  const rows = await ask<Row>(
    tx,
    wanted,
    (comments) => Prisma.sql`
      SELECT thread, id, body, "authorId", "createdAt", "editedAt" IS NOT NULL AS edited, revision
      FROM ${comments} WHERE "deletedAt" IS NULL ORDER BY "createdAt", id`,
  );
  const byThread = groupBy(rows, ({ thread }) => thread);
  return threadsBy((name) =>
    (byThread.get(name) ?? []).map(({ thread, authorId, ...row }) => ({
      ...row,
      author: people.get(authorId),
    })),
  );
};

export async function readMarks(tx: TeamTransaction, wanted: WantedThreads): Promise<Threads<ThreadMark>> {
  const rows = await ask<ThreadMark & { thread: string }>(
    tx,
    wanted,
    (comments) => Prisma.sql`
      SELECT thread, count(*) FILTER (WHERE "deletedAt" IS NULL)::int AS length,
             (sum(revision) + count("deletedAt"))::int AS version
      FROM ${comments} GROUP BY thread`,
  );
  const marks = new Map(rows.map(({ thread, ...mark }) => [thread, mark]));
  return threadsBy((name) => marks.get(name) ?? { length: 0, version: 0 });
}

/** The changes that have a thread, of all or of these. */
export async function commentedChanges(tx: TeamTransaction, among?: string[]): Promise<string[]> {
  const rows = await tx.$queryRaw<{ changeId: string }[]>`
    SELECT DISTINCT "changeId" FROM "Entry"
    WHERE id IN (SELECT "entryId" FROM "Comment" WHERE "entryId" IS NOT NULL AND "deletedAt" IS NULL)
      AND (${!among} OR "changeId" = ANY(${among ?? []}))`;
  return rows.map((row) => row.changeId);
}

function threadsBy<Thread>(named: (name: string) => Thread): Threads<Thread> {
  return {
    onChange: (changeId) => named(`change ${changeId}`),
    onAddon: (name) => named(`addon ${name}`),
    onItem: (clusterId, key) => named(`item ${clusterId} ${key}`),
    onPlan: (planId) => named(`plan ${planId}`),
  };
}

/** Runs a query on the wanted comments, each with the name of its `thread`. */
async function ask<Row>(
  tx: TeamTransaction,
  { changeIds = [], addons = [], clusterIds = [], itemKey, planIds = [] }: WantedThreads,
  query: (comments: Prisma.Sql) => Prisma.Sql,
): Promise<Row[]> {
  // Through `ON_ITEMS`, Postgres would read all of the team's comments.
  const onItems = (comments: Prisma.Sql): Prisma.Sql => Prisma.sql`
    SELECT 'item ' || p."clusterId" || ' ' || i.key AS thread, c.*
    FROM "Plan" p JOIN "Hop" h ON p.id = h."planId" JOIN "Item" i ON h.id = i."hopId" JOIN ${comments}
    WHERE p."clusterId" = ANY(${clusterIds}) AND ${itemKey ? Prisma.sql`i.key = ${itemKey}` : Prisma.sql`true`}`;
  const parts = [
    changeIds.length > 0 &&
      Prisma.sql`SELECT 'change ' || e."changeId" AS thread, c.* FROM "Comment" c
        JOIN "Entry" e ON e.id = c."entryId" WHERE e."changeId" = ANY(${changeIds})`,
    addons.length > 0 &&
      Prisma.sql`SELECT 'addon ' || (f.report->>'name') AS thread, c.* FROM "Comment" c
        JOIN "Finding" f ON f.id = c."findingId" WHERE c."findingId" IS NOT NULL AND f.report->>'name' = ANY(${addons})`,
    clusterIds.length > 0 && onItems(Prisma.sql`"Comment" c ON c."itemId" = i.id`),
    clusterIds.length > 0 &&
      onItems(Prisma.sql`"SharedComment" s ON s."itemId" = i.id JOIN "Comment" c ON c.id = s."commentId"`),
    planIds.length > 0 &&
      Prisma.sql`SELECT 'plan ' || "planId" AS thread, * FROM "Comment" WHERE "planId" = ANY(${planIds})`,
  ].filter((part) => !!part);
  if (parts.length === 0) return [];
  return tx.$queryRaw(query(Prisma.sql`(${Prisma.join(parts, ' UNION ALL ')}) AS comments`));
}

import { itemsAssignedTo, type AssignedItem } from '@/lib/plans/queries';
import { groupBy } from '@/lib/platform/collections';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { TASK } from '@/lib/rollouts/tasks';
import { rolloutsUnderWay, type RolloutUnderWay } from '@/lib/rollouts/under-way';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { MailLine } from './model';

export interface Assigned extends AssignedItem {
  rollout: RolloutUnderWay | undefined;
  /** The same for the items of one task of a rollout. */
  task: string;
}

/** A person's unfinished items, the soonest due first. */
export async function assignedTo(tx: TeamTransaction, userId: string): Promise<Assigned[]> {
  const rollouts = await rolloutsUnderWay(tx);
  const rolloutOf = new Map(rollouts.flatMap((one) => one.left.map((name) => [name, one] as const)));
  const rows = await tx.$queryRaw<{ id: string; task: string }[]>`
    SELECT i.id, ${TASK} AS task FROM "Item" i
    JOIN (SELECT id, concat(split_part(start, '.', 2), '-', split_part(target, '.', 2)) AS name FROM "Hop") hop ON hop.id = i."hopId"
    WHERE i."assigneeId" = ${userId} AND i.status IN ('open', 'blocked')`;
  const taskOf = new Map(rows.map(({ id, task }) => [id, task]));
  return (await itemsAssignedTo(tx, userId)).map((item) => {
    const rollout = rolloutOf.get(item.cluster);
    return { ...item, rollout, task: rollout ? `${rollout.id} ${taskOf.get(item.id)}` : item.id };
  });
}

/**
 * The items that a line of the inbox stands for, with their copies on later hops. It names only the first that a write
 * assigned. The others' events are of the same transaction, which `xmin` tells.
 */
export async function itemsBehind(tx: TeamTransaction, lineId: number): Promise<string[]> {
  const items = await tx.$queryRaw<{ id: string }[]>`
    SELECT copy.id FROM "Notification" n JOIN "Event" first ON first.id = n."eventId"
    JOIN "Event" e ON e.id >= first.id AND e.xmin = first.xmin AND e.data->>'assigneeId' = n."userId"
    JOIN "Item" i ON i.id = e."itemId"
    JOIN "Item" copy ON copy."assigneeId" = n."userId" AND coalesce(copy."originId", copy.id) = coalesce(i."originId", i.id)
    WHERE n.id = ${lineId}`;
  return items.map(({ id }) => id);
}

/** One line for the items of one task, under the title that most of them have. */
export function taskLine(team: string, items: Assigned[]): MailLine & { where: string } {
  const [usual] = [...groupBy(items, ({ title }) => title).values()].sort((a, b) => b.length - a.length);
  const [{ id, title, planId, cluster, hop, rollout }] = usual as [Assigned];
  const clusters = new Set(items.map((item) => item.cluster)).size;
  return {
    text: title,
    href: rollout ? paths.task(team, rollout.id, id) : withQuery(paths.plan(team, planId), { item: id }),
    where:
      rollout && clusters > 1
        ? `${counted(clusters, 'cluster')} of ${rollout.name}`
        : `${cluster}, to ${hop}`,
  };
}

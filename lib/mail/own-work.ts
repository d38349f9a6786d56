import { inboxLines, type InboxLine } from '@/lib/activity/inbox';
import { DEEDS } from '@/lib/activity/inbox-words';
import { itemsAssignedTo, type AssignedItem } from '@/lib/plans/queries';
import { groupBy } from '@/lib/platform/collections';
import { addDays, formatDay, type Day } from '@/lib/platform/dates';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { rolloutsUnderWay } from '@/lib/rollouts/under-way';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import type { MailLine } from './model';

/** What one team has for a person, as it stands now. */
export interface OwnWork {
  scope: TeamScope;
  /** The inbox's lines that were looked at, also those that no longer need a word. */
  seen: number[];
  news: (MailLine & { headline: string })[];
  due: (MailLine & { day: Day })[];
}

/** An item, or the like items of a rollout's clusters. */
interface Task extends MailLine {
  due: Day | null;
  items: AssignedItem[];
}

/** With `today`, also what is due by the day after. */
export function ownWorkIn(scope: TeamScope, since: Date, today: Day | null): Promise<OwnWork> {
  return scope.read(async (tx) => {
    const unmailed = await tx.notification.findMany({
      where: { userId: scope.userId, kind: { not: 'news' }, mailedAt: null, at: { gte: since } },
    });
    const seen = unmailed.map(({ id }) => Number(id));
    const lines = (await inboxLines(tx, scope, seen)).filter(({ read }) => !read).reverse();
    const tasks = await tasksOf(tx, scope);
    const news: OwnWork['news'] = [];
    const told = new Set<Task>();
    for (const line of lines) {
      if (line.kind !== 'assignment') {
        news.push(lineOf(line, scope));
        continue;
      }
      for (const task of await assignedWith(tx, line, tasks)) {
        if (!told.has(task)) news.push(assignmentOf(line, task));
        told.add(task);
      }
    }
    const due = tasks.flatMap(({ due: day, ...task }) =>
      today && day && day <= addDays(today, 1)
        ? [{ ...task, day, note: `${dueOn(day, today)}, ${task.note}` }]
        : [],
    );
    return { scope, seen, news, due };
  });
}

/** The person's unfinished work, the soonest due first. */
async function tasksOf(tx: TeamTransaction, { slug, userId }: TeamScope): Promise<Task[]> {
  const rollouts = await rolloutsUnderWay(tx);
  const rolloutOf = new Map(
    rollouts.flatMap((rollout) => rollout.left.map((name) => [name, rollout] as const)),
  );
  const alike = groupBy(await itemsAssignedTo(tx, userId), ({ id, cluster, hop, title }) =>
    [rolloutOf.get(cluster)?.id ?? id, hop, title].join(),
  );
  return [...alike.values()].map((items) => {
    const [{ id, title, due, planId, cluster, hop }] = items as [AssignedItem];
    const rollout = rolloutOf.get(cluster);
    const where =
      rollout && items.length > 1 ? `${counted(items.length, 'cluster')} of ${rollout.name}` : cluster;
    return {
      ...{ text: title, note: `on ${where}, to ${hop}`, due, items },
      href: rollout ? paths.task(slug, rollout.id, id) : withQuery(paths.plan(slug, planId), { item: id }),
    };
  });
}

/** The inbox tells only of the first item that a write assigned. The others' events are of its transaction, which `xmin` names. */
async function assignedWith(tx: TeamTransaction, { id }: InboxLine, tasks: Task[]): Promise<Task[]> {
  const assigned = await tx.$queryRaw<{ id: string }[]>`
    SELECT copy.id FROM "Notification" n JOIN "Event" first ON first.id = n."eventId"
    JOIN "Event" e ON e.id >= first.id AND e.xmin = first.xmin AND e.data->>'assigneeId' = n."userId"
    JOIN "Item" i ON i.id = e."itemId"
    JOIN "Item" copy ON copy."assigneeId" = n."userId" AND coalesce(copy."originId", copy.id) = coalesce(i."originId", i.id)
    WHERE n.id = ${id}`;
  const ids = new Set(assigned.map((item) => item.id));
  return tasks.filter(({ items }) => items.some((item) => ids.has(item.id)));
}

function lineOf(
  { kind, actor, cluster, subject, href, quote }: InboxLine,
  { slug }: TeamScope,
): OwnWork['news'][number] {
  const note = [actor?.name, DEEDS[kind], cluster && `in ${cluster}`].filter(Boolean).join(' ');
  return {
    ...{ text: subject ?? 'On the plan', href: href ?? paths.inbox(slug), note, quote },
    headline: subject ? `${note}: ${subject}` : note,
  };
}

function assignmentOf({ actor }: InboxLine, { text, href, note, due }: Task): OwnWork['news'][number] {
  const deed = `${actor?.name} assigned you`;
  return {
    text,
    href,
    note: `${deed} this ${note}${due ? `, due ${formatDay(due)}` : ''}`,
    headline: `${deed}: ${text}`,
  };
}

function dueOn(day: Day, today: Day): string {
  if (day < today) return `Overdue since ${formatDay(day)}`;
  return day === today ? 'Due today' : 'Due tomorrow';
}

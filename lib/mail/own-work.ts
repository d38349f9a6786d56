import { inboxLines, type InboxLine } from '@/lib/activity/inbox';
import { DEEDS } from '@/lib/activity/inbox-words';
import { groupBy } from '@/lib/platform/collections';
import { addDays, formatDay, type Day } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import type { TeamScope } from '@/lib/teams/scope';
import { assignedTo, itemsBehind, taskLine, type Assigned } from './assigned';
import type { MailLine } from './model';

/** What one team has for a person, as it stands now. */
export interface OwnWork {
  scope: TeamScope;
  /** The inbox's lines that were looked at, also those that no longer need a word. */
  seen: number[];
  news: News[];
  due: Due[];
}

/** `headline` is the subject of a mail that has nothing else. */
type News = MailLine & { headline: string };
type Due = MailLine & { day: Day };

/** With `today`, also what is due by the day after. */
export function ownWorkIn(scope: TeamScope, since: Date, today: Day | null): Promise<OwnWork> {
  const { slug, userId } = scope;
  return scope.read(async (tx) => {
    const unmailed = await tx.notification.findMany({
      where: { userId, kind: { not: 'news' }, mailedAt: null, at: { gte: since } },
    });
    const seen = unmailed.map(({ id }) => Number(id));
    const lines = (await inboxLines(tx, scope, seen)).filter(({ read }) => !read).reverse();
    const assigners = new Map<string, string | undefined>();
    for (const { id, actor } of lines.filter(({ kind }) => kind === 'assignment'))
      for (const item of await itemsBehind(tx, id)) assigners.set(item, actor?.name);

    const items = await assignedTo(tx, userId);
    const fresh = items.filter(({ id }) => assigners.has(id));
    const news = [
      ...lines.filter(({ kind }) => kind !== 'assignment').map((line) => newsOf(slug, line)),
      ...[...groupBy(fresh, ({ task }) => task).values()].map((task) => assignmentOf(slug, task, assigners)),
    ];
    // An assignment says when it is due.
    const others = items.filter(({ id }) => !assigners.has(id));
    return { scope, seen, news, due: today ? dueAmong(slug, others, today) : [] };
  });
}

function newsOf(team: string, { kind, actor, cluster, subject, href, quote }: InboxLine): News {
  const note = [actor?.name, DEEDS[kind], cluster && `in ${cluster}`].filter(Boolean).join(' ');
  return {
    ...{ text: subject ?? 'On the plan', href: href ?? paths.inbox(team), note, quote },
    headline: subject ? `${note}: ${subject}` : note,
  };
}

function assignmentOf(team: string, items: Assigned[], assigners: Map<string, string | undefined>): News {
  const [{ id, due }] = items as [Assigned];
  const { where, ...line } = taskLine(team, items);
  const deed = `${assigners.get(id)} assigned you`;
  return {
    ...line,
    note: `${deed} this on ${where}${due ? `, due ${formatDay(due)}` : ''}`,
    headline: `${deed}: ${line.text}`,
  };
}

function dueAmong(team: string, items: Assigned[], today: Day): Due[] {
  const soon = items.filter(({ due }) => due && due <= addDays(today, 1));
  return [...groupBy(soon, ({ task, due }) => `${task} ${due}`).values()].map((task) => {
    const day = task[0]?.due ?? today;
    const { where, ...line } = taskLine(team, task);
    const when =
      day < today ? `Overdue since ${formatDay(day)}` : day === today ? 'Due today' : 'Due tomorrow';
    return { ...line, day, note: `${when}, on ${where}` };
  });
}

import { database } from '@/lib/platform/database/client';
import type { Mailbox, Transaction } from '@/lib/platform/database/types';
import type { Day } from '@/lib/platform/dates';
import { queueJob } from '@/lib/platform/jobs';
import { paths } from '@/lib/platform/paths';
import { counted, listed } from '@/lib/platform/wording';
import { TeamScope } from '@/lib/teams/scope';
import { DAILY_HOUR, type Mail, type MailLine, type Owed } from './model';
import { ownWorkIn, type OwnWork } from './own-work';

const MOST_LINES = 30;

/** Queues the day's mail of everyone whose morning has come. */
export async function queueDailyMail(now = new Date()): Promise<void> {
  const users = await database().user.findMany({ where: { mailPace: { not: 'off' } } });
  for (const { id, timeZone, mailedDay } of users)
    if (dayToMail(timeZone, mailedDay, now)) await queueJob(database(), 'mail', { holderId: id });
}

/** Everything that a person has not been mailed, in one mail. */
export async function owedToPerson({ holderId: id, confirmedAt }: Mailbox, now: Date): Promise<Owed | null> {
  const { mailPace, mailSince, mailedDay, timeZone } = await database().user.findUniqueOrThrow({
    where: { id },
  });
  const today = dayToMail(timeZone, mailedDay, now);
  if (!confirmedAt || mailPace === 'off' || (mailPace === 'daily' && !today)) return null;
  const since = mailSince > confirmedAt ? mailSince : confirmedAt;
  const teams: OwnWork[] = [];
  for (const scope of await TeamScope.allOf(id)) teams.push(await ownWorkIn(scope, since, today));

  const seen = teams.flatMap((team) => team.seen);
  // What was overdue in the last mail comes along with other things, and causes no mail of its own.
  const isNews = ({ news, due }: OwnWork): boolean =>
    news.length > 0 || due.some(({ day }) => day >= (mailedDay ?? ''));
  return {
    mail: teams.some(isNews) ? mailOf(teams, mailPace === 'daily') : null,
    key: [today, ...seen].join(),
    async settle(tx: Transaction) {
      await tx.$executeRaw`UPDATE "Notification" SET "mailedAt" = now() WHERE id = ANY(${seen})`;
      if (today) await tx.user.update({ where: { id }, data: { mailedDay: today } });
    },
  };
}

/** The person's own day, if its mail is due and has not gone. */
function dayToMail(timeZone: string, mailedDay: Day | null, now: Date): Day | null {
  // Swedish is written as ISO 8601 is.
  const [day = '', time = ''] = now.toLocaleString('sv', { timeZone }).split(' ');
  return parseInt(time) >= DAILY_HOUR && day > (mailedDay ?? '') ? day : null;
}

function mailOf(teams: OwnWork[], isDigest: boolean): Mail {
  const [news, due] = [teams.flatMap((team) => team.news), teams.flatMap((team) => team.due)];
  const counts = [
    ...(news.length > 0 ? [counted(news.length, 'update')] : []),
    ...(due.length > 0 ? [`${counted(due.length, 'item')} due`] : []),
  ];
  const only = !isDigest && news.length === 1 && due.length === 0 ? news[0] : undefined;
  return {
    subject: only?.headline ?? `${isDigest ? 'Your digest from Pilotage' : 'Pilotage'}: ${listed(counts)}`,
    sections: teams
      .flatMap(({ scope: { name, slug }, news, due }) => [
        { heading: `For you in ${name}`, lines: atMost(news, paths.inbox(slug)) },
        { heading: `Due in ${name}`, lines: atMost(due, paths.team(slug)) },
      ])
      .filter(({ lines }) => lines.length > 0),
    why: 'You turned this mail on under your account in Pilotage.',
  };
}

function atMost(lines: MailLine[], href: string): MailLine[] {
  const more = lines.length - MOST_LINES;
  return more > 0 ? [...lines.slice(0, MOST_LINES), { text: `And ${more} more`, href }] : lines;
}

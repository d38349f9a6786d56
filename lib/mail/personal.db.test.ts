import { beforeEach, expect, it } from 'vitest';
import { addComment, deleteComment } from '@/lib/plans/comments';
import { changeItem } from '@/lib/plans/items';
import { addDays, currentDay } from '@/lib/platform/dates';
import { changeTasks } from '@/lib/rollouts/task-commands';
import { People, removeMember } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';
import { loadChangelogs } from '@/lib/testing/catalog';
import { freshDatabase } from '@/lib/testing/database';
import { runMailJobs, tokenIn, withMailServer } from '@/lib/testing/mail';
import { newCluster, newPlan, only } from '@/lib/testing/plans';
import { newFleet, newRollout, WAVES } from '@/lib/testing/rollouts';
import { newMember, newTeam } from '@/lib/testing/teams';
import { confirmAddress, stopMail } from './consent';
import type { Pace } from './model';
import { sendOwed } from './outbox';
import { queueDailyMail } from './personal';
import { preferenceOf, setPreference } from './preferences';

freshDatabase('test');
const smtp = withMailServer();
let team: TeamScope, mate: TeamScope, plan: Awaited<ReturnType<typeof newPlan>>;
beforeEach(async () => {
  await loadChangelogs();
  team = await newTeam();
  mate = await newMember(team);
  plan = await newPlan(team);
});

const choose = (pace: Pace, zone = 'UTC') =>
  setPreference(mate.userId, { pace, address: 'mate@example.com', zone });
const later = (seconds: number) => new Date(Date.now() + seconds * 1000);
const day = (days: number) => addDays(currentDay(), days);

async function subscribe(pace: Pace, zone?: string) {
  await choose(pace, zone);
  await runMailJobs();
  await confirmAddress(tokenIn(smtp.mails.pop(), '/mail/confirm/'));
}

async function mention(words: string) {
  const { handle } = (await team.read(People.of)).get(mate.userId);
  return addComment(team, { subject: { planId: plan.planId }, body: `@${handle} ${words}` });
}

/** What the jobs mail at this time. */
async function mailed(now = new Date()) {
  await runMailJobs(now);
  return smtp.mails.splice(0);
}

/** What the hourly round mails, so many days from now. */
async function round(days: number, time = '07:00') {
  const now = new Date(`${day(days)}T${time}Z`);
  await queueDailyMail(now);
  return mailed(now);
}

it('mails a mention once, also if two processes try, and nothing from before a yes or after a no', async () => {
  await mention('while it was off');
  await choose('at-once');
  await mention('before the confirmation');
  await confirmAddress(tokenIn(only(await mailed()), '/mail/confirm/'));
  await mention('look');
  await Promise.all([runMailJobs(), sendOwed(mate.userId), sendOwed(mate.userId)]);
  await sendOwed(mate.userId);
  const mail = only(await mailed());
  expect(mail.subject).toBe('Test Owner mentioned you in prod');
  expect(mail.text?.match(/> .*/g)).toEqual([expect.stringMatching(/look$/)]);

  await choose('off');
  await mention('while it was off again');
  await choose('at-once');
  expect(await mailed()).toEqual([]);
  await mention('queued');
  await stopMail(tokenIn(mail, '/mail/stop/'));
  expect(await mailed()).toEqual([]);
});

it('tries again later after a 4xx, and not after a 5xx', async () => {
  await subscribe('at-once');
  smtp.refusals.push(451, 421);
  await mention('first');
  expect([await mailed(), await mailed(), await mailed(later(10))]).toEqual([[], [], []]);
  expect(await mailed(later(20))).toEqual([]);
  expect(only(await mailed(later(40))).text).toContain('first');

  smtp.refusals.push(550);
  await mention('second');
  expect([await mailed(), await mailed(later(9999))]).toEqual([[], []]);
  expect((await preferenceOf(mate.userId)).problem).toBe('The mail server did not take it (550).');
  await mention('third');
  expect(only(await mailed()).text).not.toContain('second');
});

it('sends someone who was removed nothing more of the team, though it was queued', async () => {
  await subscribe('at-once');
  smtp.refusals.push(451);
  await mention('secret');
  await runMailJobs();
  await removeMember(team, mate.userId);
  expect([await mailed(later(60)), await round(1)]).toEqual([[], []]);
});

it('gives each task of a rollout one line, however many clusters it is on', async () => {
  await subscribe('at-once');
  await newFleet(team);
  // Its steps have other titles.
  await newCluster(team, { name: 'late', version: '1.32.0' });
  const { rolloutId, task, tasks } = await newRollout(team, {
    waves: [...WAVES, { name: 'last', clusters: ['late'] }],
  });
  await changeTasks(team, { rolloutId, taskIds: [(await task(/^Let it soak/)).id], assigneeId: mate.userId });
  const mail = only(await mailed());
  expect(mail.subject).toBe('Test Owner assigned you: Let it soak');
  expect(mail.text?.match(/^\* .*\n.*/gm)).toEqual([
    '* Let it soak\n  Test Owner assigned you this on 5 clusters of Spring',
  ]);

  const taskIds = (await tasks())
    .filter(({ title }) => !title.startsWith('Let it soak'))
    .slice(0, 2)
    .map(({ id }) => id);
  await changeTasks(team, { rolloutId, taskIds, assigneeId: mate.userId });
  expect(only(await mailed()).subject).toBe('Pilotage: 2 updates');
});

it("sends one digest in the person's morning, without what was deleted or finished, and none that is empty", async () => {
  await subscribe('daily', 'America/Bogota');
  const [kept, done] = (await plan.hop('1.32')).items;
  for (const item of [kept, done]) await changeItem(team, { itemId: item!.id, assigneeId: mate.userId });
  await mention('kept');
  const id = await mention('regretted');
  expect([await mailed(), await round(1, '11:00')]).toEqual([[], []]);
  await deleteComment(team, { id });
  await changeItem(mate, { itemId: done!.id, status: 'done' });

  const { subject, text } = only(await round(1, '12:00'));
  expect(subject).toBe('Your digest from Pilotage: 2 updates');
  expect(text).toContain(kept!.title);
  expect(text).not.toMatch(new RegExp(`regretted|${done!.id}`));
  await mention('for tomorrow');
  expect(await round(1, '13:00')).toEqual([]);
  expect(only(await round(2, '12:00')).text).toContain('for tomorrow');
  expect(await round(3, '12:00')).toEqual([]);
});

it('tells of a due date the day before, on the day and the day after, and then leaves it', async () => {
  await subscribe('at-once');
  const [item] = (await plan.hop('1.32')).items;
  await changeItem(mate, { itemId: item!.id, assigneeId: mate.userId, due: day(3) });
  const told = [];
  for (const days of [1, 2, 3, 4, 5])
    told.push((await round(days))[0]?.text?.match(/Due to\w+|Overdue/)?.[0]);
  expect(told).toEqual([undefined, 'Due tomorrow', 'Due today', 'Overdue', undefined]);
});

import ICAL from 'ical.js';
import { beforeAll, expect, it } from 'vitest';
import { addItem, changeItem } from '@/lib/plans/items';
import { itemSchema } from '@/lib/plans/schema';
import { arrangeRollout, cancelRollout } from '@/lib/rollouts/commands';
import { arrangementSchema } from '@/lib/rollouts/schema';
import { addTask, changeTasks } from '@/lib/rollouts/task-commands';
import { createLink, openLink } from '@/lib/teams/links';
import type { TeamScope } from '@/lib/teams/scope';
import { freshDatabase } from '@/lib/testing/database';
import { loadBuiltIns, newCluster, newPlan, only } from '@/lib/testing/plans';
import { newFleet, newRollout, WAVES } from '@/lib/testing/rollouts';
import { newTeam } from '@/lib/testing/teams';
import { teamCalendar } from './calendar';

freshDatabase();
beforeAll(loadBuiltIns, 60_000);

const from = (start: string) => [{ ...WAVES[0], start }, WAVES[1]];

/** Gives a function that fetches the calendar, and picks events by their summary. */
async function subscribe(team: TeamScope) {
  const token = await createLink(team, 'calendar', { name: 'Mine' });
  return async (summary = /./) => {
    const file = await teamCalendar((await openLink('calendar', token)).scope, 'https://pilotage.test');
    const calendar = new ICAL.Component(ICAL.parse(await file.text()));
    expect(calendar.getFirstPropertyValue('x-wr-calname')).toContain(team.name);
    const events = calendar.getAllSubcomponents().map((event) => new ICAL.Event(event));
    expect(new Set(events.map(({ uid }) => uid)).size).toBe(events.length);
    return events.filter((event) => summary.test(event.summary));
  };
}

it('moves a wave under its UID, with a higher sequence, and drops it with its rollout', async () => {
  const team = await newTeam();
  await newFleet(team);
  const { rolloutId } = await newRollout(team, { waves: from('2099-03-02') });
  const events = await subscribe(team);
  const before = only(await events(/dev starts/));
  await arrangeRollout(team, arrangementSchema.parse({ rolloutId, waves: from('2099-03-09') }));
  const after = only(await events(/dev starts/));
  expect([after.uid, String(after.startDate)]).toEqual([before.uid, '2099-03-09']);
  expect(after.sequence).toBeGreaterThan(before.sequence);
  await cancelRollout(team, { rolloutId });
  expect(await events(/dev starts/)).toEqual([]);
});

it("has a rollout's task once, and the item of a plan outside it", async () => {
  const team = await newTeam();
  await newFleet(team);
  const { rolloutId, task } = await newRollout(team);
  await addTask(team, {
    ...itemSchema.parse({ hopId: 'x', title: 'Ring the bell' }),
    rolloutId,
    hop: '1.33',
  });
  await changeTasks(team, { rolloutId, taskIds: [(await task(/Ring/)).id], due: '2099-01-05' });
  const { view } = await newPlan(team, '1.32', { name: 'alone' });
  const hopId = (await view()).hops[0]!.id;
  const itemId = await addItem(team, itemSchema.parse({ hopId, title: 'Ring twice' }));
  await changeItem(team, { itemId, due: '2099-02-06' });
  const events = await (await subscribe(team))(/Ring/);
  expect(events.map(({ startDate, summary }) => `${startDate} ${summary}`)).toEqual([
    '2099-01-05 Spring: Ring the bell',
    '2099-02-06 alone: Ring twice',
  ]);
});

it("has an end of support once, with the team's own clusters", async () => {
  const team = await newTeam();
  await newPlan(team, '1.32', { name: 'behind' });
  for (const name of ['a', 'b']) await newCluster(team, { name, version: '1.32.1' });
  await newCluster(await newTeam(), { name: 'theirs', version: '1.32.1' });
  const { description } = only(await (await subscribe(team))(/support ends for Kubernetes 1.32$/));
  expect(description).toMatch(/^On it: a and b\nGoing there: behind\n/);
});

import type { ServerResponse } from 'node:http';
import { beforeAll, expect, it } from 'vitest';
import { inboxOf } from '@/lib/activity/inbox';
import { notifyOfEvent } from '@/lib/activity/notify';
import { database } from '@/lib/platform/database/client';
import { clientOf } from '@/lib/testing/api';
import { freshDatabase } from '@/lib/testing/database';
import { newDestination, waitingJobs } from '@/lib/testing/destinations';
import {
  expectRefused,
  flowSchema,
  loadBuiltIns,
  newCluster,
  only,
  show,
  teamRows,
} from '@/lib/testing/plans';
import { HOOK_KEY, type Answer } from '@/lib/testing/receiver';
import { newMember, newTeam } from '@/lib/testing/teams';
import { addDestination, changeDestination, removeDestination, testDestination } from './commands';

freshDatabase();
beforeAll(loadBuiltIns);

/** A destination with one message waiting. */
async function waiting(answers: Answer[], kind = 'webhook') {
  const team = await newTeam();
  const destination = await newDestination(team, { kind, name: 'Bot', events: ['finding.blocker'] });
  destination.receiver.answers.push(...answers);
  async function raise(name: string) {
    await show(team, (await newCluster(team, { name })).id, [flowSchema('a')]);
    await destination.news();
  }
  await raise('prod');
  const states = async () => (await destination.view()).deliveries.map(({ state }) => state);
  return { team, raise, states, ...destination };
}

it('tries again within 30 seconds and not at once, under the same id', async () => {
  const { id, receiver, run, runLater, view } = await waiting([500]);
  await run();
  expect(only(await waitingJobs('deliver', id))).toBeLessThan(30);
  await run();
  expect(receiver.got).toHaveLength(1);
  await runLater();
  const [first, second] = receiver.got;
  expect([second!.headers['webhook-id'], second!.body]).toEqual([first!.headers['webhook-id'], first!.body]);
  expect((await view()).deliveries).toMatchObject([{ state: 'delivered', attempts: 2, nextAt: null }]);
});

it('holds every message back for as long as Retry-After says', async () => {
  const { id, receiver, run, raise } = await waiting([
    (response) => response.writeHead(429, { 'retry-after': '3600' }).end(),
  ]);
  await run();
  await raise('dev');
  await run();
  expect(receiver.got).toHaveLength(1);
  expect(only(await waitingJobs('deliver', id))).toBeGreaterThan(3000);
});

it("holds up neither the team's writes nor a second process while a receiver is slow", async () => {
  const held: ServerResponse[] = [];
  const { id, receiver, run, raise, states } = await waiting([(response) => held.push(response)]);
  const running = run();
  await expect.poll(() => held, { timeout: 60_000 }).toHaveLength(1);
  await raise('dev');
  await run();
  expect(receiver.got).toHaveLength(1);
  // Were the process killed now, this job would send the message again.
  expect(await waitingJobs('deliver', id)).toHaveLength(1);
  held[0]!.end();
  await running;
  expect(await states()).toEqual(['pending', 'delivered']);
});

it('keeps its claim for as long as an attempt lasts', async () => {
  const held: ServerResponse[] = [];
  const { id, run, states } = await waiting([(response) => held.push(response)]);
  const running = run();
  await expect.poll(() => held, { timeout: 60_000 }).toHaveLength(1);
  const { restsUntil } = await database().destination.update({
    where: { id },
    data: { restsUntil: new Date(0) },
  });
  const stored = async () => (await database().destination.findUniqueOrThrow({ where: { id } })).restsUntil;
  await expect.poll(stored, { timeout: 60_000 }).not.toEqual(restsUntil);
  expect(await states()).toEqual(['pending']);
  held[0]!.end();
  await running;
});

it('pauses one that takes nothing for a day, and tells the owners alone', async () => {
  const { team, receiver, runLater, view, states } = await waiting(Array(20).fill(503));
  const member = await newMember(team);
  for (let round = 0; round < 13; round++) await runLater();
  expect([receiver.got.length, await states()]).toEqual([11, ['failed']]);
  expect((await view()).pausedBecause).toBe(
    'It took nothing for a day. It answered 503 Service Unavailable.',
  );

  const event = await database().event.findFirstOrThrow({
    where: { teamId: team.teamId, kind: 'destination.paused' },
  });
  expect(await waitingJobs('notify', team.teamId)).toHaveLength(1);
  await notifyOfEvent(team.teamId, Number(event.id));
  expect(await inboxOf(team)).toMatchObject([
    { kind: 'destination', subject: 'Bot', href: `/teams/${team.slug}/settings/destinations` },
  ]);
  expect(await inboxOf(member)).toEqual([]);
});

it('pauses one that is gone at once, and tells it afresh when it is resumed', async () => {
  const { team, id, run, news, view, states } = await waiting([410]);
  await run();
  expect((await view()).paused).toBe(true);
  await changeDestination(team, id, { paused: false });
  expect(await news()).toMatchObject([{ clusters: ['prod'] }]);
  await run();
  expect(await states()).toEqual(['delivered', 'failed']);
});

it('gives up one message that is rejected, and goes on with the next', async () => {
  const { run, runLater, raise, states } = await waiting([400], 'slack');
  await run();
  await raise('dev');
  await runLater();
  expect(await states()).toEqual(['delivered', 'failed']);
});

it('logs a test, which is tried once, also while paused', async () => {
  const { team, id, states } = await waiting([500]);
  await changeDestination(team, id, { paused: true });
  expect(await testDestination(team, id)).toEqual({
    delivered: false,
    answer: 'It answered 500 Internal Server Error.',
  });
  expect((await testDestination(team, id)).delivered).toBe(true);
  expect(await states()).toEqual(['delivered', 'failed', 'failed']);
});

it('shows no address and no secret again, and forgets both with the destination', async () => {
  const { team, id, secret, run } = await waiting([500]);
  await run();
  const call = await clientOf(team);
  const hidden = new RegExp(`${HOOK_KEY}|${secret!.slice(6, 20).replace(/\W/g, '.')}`);
  for (const path of ['/destinations', `/destinations/${id}/deliveries`, '/fleet/export?format=json'])
    expect(await call(`GET ${path}`)).toMatchObject({ status: 200, text: expect.not.stringMatching(hidden) });
  const holding = async () =>
    (await teamRows()).filter((row) => row.includes(team.teamId) && hidden.test(row));
  expect(await holding()).toHaveLength(1);
  await removeDestination(team, id);
  expect(await holding()).toEqual([]);
  await run();
});

it('is changed only by an owner, against the revision that they saw', async () => {
  const { team, id, receiver } = await waiting([]);
  const member = await newMember(team);
  await expectRefused(
    () => addDestination(member, { kind: 'slack', target: receiver.url, events: [] }),
    'forbidden',
  );
  await expectRefused(() => changeDestination(member, id, { paused: true }), 'forbidden');
  await expectRefused(() => testDestination(member, id), 'forbidden');
  await expectRefused(() => removeDestination(member, id), 'forbidden');
  await changeDestination(team, id, { name: 'Ours', revision: 1 });
  await expectRefused(() => changeDestination(team, id, { name: 'Mine', revision: 1 }), 'conflict');
  expect(receiver.got).toEqual([]);
});

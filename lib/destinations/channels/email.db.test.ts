import { beforeEach, expect, it, vi } from 'vitest';
import { inboxOf } from '@/lib/activity/inbox';
import { confirmAddress, stopMail } from '@/lib/mail/consent';
import { setPreference } from '@/lib/mail/preferences';
import { listMembers, removeMember } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';
import { freshDatabase } from '@/lib/testing/database';
import { newDestination } from '@/lib/testing/destinations';
import { runMailJobs, tokenIn, withMailServer } from '@/lib/testing/mail';
import { flowSchema, loadBuiltIns, newCluster, only, show } from '@/lib/testing/plans';
import { newMember, newTeam } from '@/lib/testing/teams';
import { changeDestination, removeDestination, testDestination } from '../commands';
import { listDestinations } from '../queries';

freshDatabase();
const smtp = withMailServer();
let team: TeamScope;
beforeEach(async () => {
  await loadBuiltIns();
  team = await newTeam();
});

const add = (target = `${crypto.randomUUID()}@example.com`) =>
  newDestination(team, { kind: 'email', target, name: 'List', events: ['finding.blocker'] });
const raise = async (name: string) => show(team, (await newCluster(team, { name })).id, [flowSchema('a')]);

async function confirm() {
  await runMailJobs();
  const mail = only(smtp.mails.splice(0));
  await confirmAddress(tokenIn(mail, '/mail/confirm/'));
  return mail;
}

/** A confirmed destination with one message waiting. */
async function waiting(target?: string) {
  const destination = await add(target);
  const confirmation = await confirm();
  await raise('prod');
  await destination.news();
  return { ...destination, confirmation };
}

it('refuses what is not one address, and any with no mail server', async () => {
  for (const target of [
    'a@example.com, b@example.com',
    'a@example.com\r\nBcc: b@example.com',
    'https://example.com',
  ])
    await expect(add(target)).rejects.toThrow('not an e-mail address');
  vi.stubEnv('PILOTAGE_SMTP_URL', '');
  await expect(add()).rejects.toThrow('PILOTAGE_SMTP_URL');
  expect(await listDestinations(team)).toEqual([]);
});

it('gets not even a test until it is confirmed, and then what it missed', async () => {
  const { id, news, run, runLater, view } = await add();
  await raise('prod');
  expect((await testDestination(team, id)).delivered).toBe(false);
  expect(await news()).toMatchObject([{ type: 'test' }]);
  expect(await view()).toMatchObject({ paused: false, confirmation: { state: 'waiting' } });
  await confirm();
  const { title, url } = only(await news());
  smtp.refusals.push(450);
  await run();
  await runLater();
  expect(smtp.mails).toMatchObject([{ subject: title, text: expect.stringContaining(url) }]);
  expect((await view()).deliveries[0]).toMatchObject({ state: 'delivered', attempts: 2 });
});

it('is paused when its address is unknown, which is mailed to an owner who asked for mail', async () => {
  const { run, view } = await waiting();
  await setPreference(team.userId, { pace: 'at-once', address: 'owner@example.com', zone: 'UTC' });
  await confirm();
  smtp.refusals.push(550);
  await run();
  await runMailJobs();
  expect((await view()).pausedBecause).toMatch(/550/);
  expect(smtp.mails).toMatchObject([
    { recipients: ['owner@example.com'], subject: expect.stringMatching(/paused: List$/) },
  ]);
});

it('is paused after its reader stops it, and is asked again when it is resumed', async () => {
  const { id, run, runLater, news, confirmation } = await waiting();
  await stopMail(tokenIn(confirmation, '/mail/stop/'));
  await run();
  await runMailJobs();
  expect([smtp.mails, await inboxOf(team)]).toMatchObject([[], [{ kind: 'destination' }]]);
  for (let twice = 0; twice < 2; twice++) await changeDestination(team, id, { paused: false });
  expect(await news()).toEqual([]);
  await confirm();
  await news();
  await runLater();
  expect(smtp.mails).toHaveLength(1);
});

it('sends nothing that was queued to a member who is removed, or for a destination that is', async () => {
  const { userId } = await newMember(team);
  const { run } = await waiting((await listMembers(team)).find(({ id }) => id === userId)?.email);
  await removeMember(team, userId);
  await run();
  await removeDestination(team, (await add()).id);
  await runMailJobs();
  expect(smtp.mails).toEqual([]);
});

import { beforeEach, expect, it, vi } from 'vitest';
import { database } from '@/lib/platform/database/client';
import { DAY_MS } from '@/lib/platform/dates';
import { acceptInvitation, listInvitations, revokeInvitation } from '@/lib/teams/invitations';
import type { TeamScope } from '@/lib/teams/scope';
import { freshDatabase } from '@/lib/testing/database';
import { runMailJobs, tokenIn, withMailServer } from '@/lib/testing/mail';
import { newMember, newTeam, newUser } from '@/lib/testing/teams';
import { confirmAddress, previewLink, stopMail } from './consent';
import { invitationMails, inviteByMail } from './invitations';
import { preferenceOf, setPreference } from './preferences';

freshDatabase('test');
const smtp = withMailServer();
let team: TeamScope;
beforeEach(async () => void (team = await newTeam('See evil.example')));

const state = async () => (await preferenceOf(team.userId)).state;

async function ask(address: string, askAgain = false) {
  await setPreference(team.userId, { pace: 'at-once', address, zone: 'UTC' }, { askAgain });
  await runMailJobs();
  const mail = smtp.mails.at(-1);
  return { confirm: tokenIn(mail, '/mail/confirm/'), stop: tokenIn(mail, '/mail/stop/') };
}

it('asks an address once, is confirmed only by the latest link, and asks again after a change', async () => {
  const first = await ask('a@example.com');
  await ask('a@example.com');
  expect(smtp.mails).toHaveLength(1);
  const second = await ask('a@example.com', true);
  for (const token of [first.confirm, second.stop, `${second.confirm}x`, ''])
    await expect(confirmAddress(token)).rejects.toThrow('expired');
  expect(await previewLink('confirm', second.confirm)).toMatchObject({ state: 'waiting' });
  await confirmAddress(second.confirm);
  expect(await state()).toBe('confirmed');

  const other = await ask('b@example.com');
  await expect(confirmAddress(second.confirm)).rejects.toThrow('expired');
  await stopMail(second.stop);
  expect(await state()).toBe('waiting');
  await database().mailbox.updateMany({ data: { askedAt: new Date(Date.now() - 4 * DAY_MS) } });
  await expect(confirmAddress(other.confirm)).rejects.toThrow('expired');
  expect(await state()).toBe('unconfirmed');
});

it("stops by any mail's link, and the link that confirmed doesn't undo that", async () => {
  const [first, second] = [await ask('a@example.com'), await ask('a@example.com', true)];
  await confirmAddress(second.confirm);
  await stopMail(first.stop);
  await expect(confirmAddress(second.confirm)).rejects.toThrow('expired');
  expect(await state()).toBe('stopped');
  await confirmAddress((await ask('a@example.com')).confirm);
  expect(await state()).toBe('confirmed');
});

it("can't be used to pester: not from many teams, under other spellings, or after a no", async () => {
  const inviteTo = async (address: string) => inviteByMail(await newTeam(), { role: 'member', address });
  for (const name of ['ab', 'a.b', 'ab+1', 'ab+2', 'ab']) await inviteTo(`${name}@example.com`);
  await expect(inviteTo('ab+3@example.com')).rejects.toThrow(
    'Too many mails to that address. Try again in 24 hours.',
  );
  await runMailJobs();
  await stopMail((await ask('c@example.com')).stop);
  await expect(inviteTo('c+1@example.com')).rejects.toThrow('asked not to be written to');
  expect(smtp.mails).toHaveLength(6);
});

it('mails an invitation whose link is the one shown, and is stored nowhere', async () => {
  smtp.refusals.push(451);
  const token = await inviteByMail(team, { role: 'viewer', address: 'new@example.com' });
  await runMailJobs();
  const ids = (await listInvitations(team)).map(({ id }) => id);
  expect(Object.values(await invitationMails(team, ids))).toEqual([
    { progress: expect.stringMatching(/^Not yet mailed.*451/), isWaiting: true },
  ]);
  expect(await invitationMails(await newTeam(), ids)).toEqual({});
  const stored = await database().$queryRaw`
    SELECT schema_to_xml('public', true, false, '')::text, schema_to_xml('graphile_worker', true, false, '')::text AS jobs`;
  expect(JSON.stringify(stored)).not.toContain(token.slice(-43));

  await runMailJobs(new Date(Date.now() + 30_000));
  expect(smtp.mails).toMatchObject([{ subject: 'Test Owner invited you to See evil[.]example on Pilotage' }]);
  expect(tokenIn(smtp.mails[0], '/join/')).toBe(token);
  expect(await acceptInvitation(await newUser(), token)).toMatchObject({ slug: team.slug });
});

it('mails no invitation that was revoked, or that a member or an installation with no mail server asks for', async () => {
  const input = { role: 'member', address: 'new@example.com' } as const;
  await inviteByMail(team, input);
  for (const { id } of await listInvitations(team)) await revokeInvitation(team, id);
  await expect(inviteByMail(await newMember(team), input)).rejects.toThrow('Ask an owner');
  await runMailJobs();
  vi.stubEnv('PILOTAGE_SMTP_URL', '');
  await expect(inviteByMail(team, input)).rejects.toThrow('PILOTAGE_SMTP_URL');
  expect([smtp.mails, await listInvitations(team)]).toEqual([[], []]);
});

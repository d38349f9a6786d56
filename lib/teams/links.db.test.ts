import { expect, it } from 'vitest';
import { linkSchema } from '@/lib/owners/schema';
import { database } from '@/lib/platform/database/client';
import { DAY_MS } from '@/lib/platform/dates';
import { freshDatabase } from '@/lib/testing/database';
import { expectRefused, only, teamRows } from '@/lib/testing/plans';
import { newMember, newTeam } from '@/lib/testing/teams';
import { acceptInvitation, invite } from './invitations';
import { removeMember } from './members';
import { createLink, listLinks, openLink, revokeLink, type LinkKind } from './links';

freshDatabase();

const LINK = linkSchema.parse({ name: 'payments' });

async function expectEnded(token: string, kind: LinkKind = 'owner') {
  const [ended, unknown] = await Promise.allSettled([openLink(kind, token), openLink(kind, 'guess')]);
  expect(ended).toMatchObject({ status: 'rejected' });
  expect(ended).toEqual(unknown);
}

it('opens one owner for 30 days, read-only, and is stored only as a hash', async () => {
  const team = await newTeam();
  const token = await createLink(team, 'owner', LINK);
  const { scope, name, expiresAt } = await openLink('owner', token);
  expect([scope.teamId, name, scope.can('own')]).toEqual([team.teamId, 'payments', false]);
  expect((expiresAt!.getTime() - Date.now()) / DAY_MS).toBeCloseTo(30);
  expect((await teamRows()).join()).not.toContain(token);

  await database().secretLink.updateMany({ data: { expiresAt: new Date(Date.now() - 1) } });
  await expectEnded(token);
  expect(await listLinks(team, 'owner')).toEqual([]);
});

it('is revoked by any member, but by no viewer and no other team', async () => {
  const [team, other] = [await newTeam(), await newTeam()];
  const [member, viewer] = [await newMember(team), await newMember(team, 'viewer')];
  const token = await createLink(team, 'owner', LINK);
  const { id } = only(await listLinks(team, 'owner'));
  await expectRefused(() => createLink(viewer, 'owner', LINK), 'forbidden');
  await expectRefused(() => revokeLink(viewer, id), 'forbidden');
  await expectRefused(() => revokeLink(other, id), 'not-found');
  await revokeLink(member, id);
  await expectEnded(token);
});

it("lets anyone make and revoke a calendar's, which lasts, and only an owner revoke another's", async () => {
  const team = await newTeam();
  const [member, viewer] = [await newMember(team), await newMember(team, 'viewer')];
  for (const revoker of [viewer, team]) {
    const token = await createLink(viewer, 'calendar', { name: 'Mine' });
    expect((await openLink('calendar', token)).expiresAt).toBeNull();
    const { id, canRevoke } = only(await listLinks(member, 'calendar'));
    expect(canRevoke).toBe(false);
    await expectRefused(() => revokeLink(member, id), 'forbidden');
    await revokeLink(revoker, id);
    await expectEnded(token, 'calendar');
  }
});

it('opens only its own kind of thing', async () => {
  const team = await newTeam();
  await expectEnded(await createLink(team, 'calendar', LINK), 'owner');
  await expectEnded(await createLink(team, 'owner', LINK), 'calendar');
});

it.each(['owner', 'calendar'] as const)(
  'ends when its maker leaves, also if they come back: %s',
  async (kind) => {
    const team = await newTeam();
    const maker = await newMember(team);
    const token = await createLink(maker, kind, LINK);
    await removeMember(team, maker.userId);
    await expectRefused(() => createLink(maker, kind, LINK), 'not-found');
    await acceptInvitation(maker.userId, await invite(team, { role: 'member' }));
    await expectEnded(token, kind);
  },
);

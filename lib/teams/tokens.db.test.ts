import { describe, expect, it } from 'vitest';
import { database } from '@/lib/platform/database/client';
import { freshDatabase } from '@/lib/testing/database';
import { newMember, newTeam } from '@/lib/testing/teams';
import { invite } from './invitations';
import { removeMember, setRole } from './members';
import { createToken, listTokens, revokeToken, scopeOfToken, takeOverToken } from './tokens';

freshDatabase();

const WRITER = { name: 'CI', access: 'read-write' } as const;
const FORBIDDEN = { code: 'forbidden' };

describe('a token', () => {
  it('names its team and maker, and is stored only as a hash', async () => {
    const owner = await newTeam();
    const token = await createToken(owner, WRITER);
    expect(token).toMatch(/^pilotage_[\w-]{43}$/);
    expect(await scopeOfToken(token)).toMatchObject({ teamId: owner.teamId, userId: owner.userId });
    expect(await scopeOfToken(token.slice(0, -1))).toBeNull();
    expect(JSON.stringify(await database().apiToken.findMany())).not.toContain(token.slice(9));
  });

  it('never does more than its maker can now', async () => {
    const owner = await newTeam();
    const member = await newMember(owner);
    const token = await createToken(member, WRITER);
    expect((await scopeOfToken(token))!.can('work')).toBe(true);
    await setRole(owner, { userId: member.userId, role: 'viewer' });
    expect((await scopeOfToken(token))!.can('own')).toBe(false);
    expect(await listTokens(owner)).toMatchObject([{ access: 'read-only' }]);
    await removeMember(owner, member.userId);
    expect(await scopeOfToken(token)).toBeNull();
  });

  it('that only pushes stops when its maker becomes a viewer, and goes on once an owner has taken it over', async () => {
    const owner = await newTeam();
    const maker = await newMember(owner);
    const token = await createToken(maker, { name: 'Collectors', access: 'push-only' });
    const may = async () => {
      const scope = (await scopeOfToken(token))!;
      return [scope.token, ...(['own', 'push', 'work', 'manage'] as const).filter((one) => scope.can(one))];
    };
    expect(await may()).toEqual(['push-only', 'push']);
    await setRole(owner, { userId: maker.userId, role: 'viewer' });
    expect(await may()).toEqual(['push-only']);
    const { id, stopped } = (await listTokens(owner))[0]!;
    expect(stopped).toBe(true);

    await expect(takeOverToken(await newMember(owner), id)).rejects.toMatchObject(FORBIDDEN);
    await expect(takeOverToken(await newTeam(), id)).rejects.toMatchObject({ code: 'not-found' });
    await takeOverToken(owner, id);
    await removeMember(owner, maker.userId);
    expect(await may()).toEqual(['push-only', 'push']);
  });

  it("that reads can't be taken over, as its maker would then read as the owner", async () => {
    const owner = await newTeam();
    await createToken(await newMember(owner), WRITER);
    const [before] = await listTokens(owner);
    await expect(takeOverToken(owner, before!.id)).rejects.toMatchObject({ code: 'not-found' });
    expect(await listTokens(owner)).toEqual([before]);
  });

  it('is read-only if a viewer makes it', async () => {
    const viewer = await newMember(await newTeam(), 'viewer');
    await expect(createToken(viewer, WRITER)).rejects.toMatchObject(FORBIDDEN);
    await createToken(viewer, { name: 'Dashboard', access: 'read-only' });
    expect(await listTokens(viewer)).toMatchObject([{ name: 'Dashboard' }]);
  });

  it("manages neither people nor tokens, even an owner's", async () => {
    const owner = await newTeam();
    const bearer = (await scopeOfToken(await createToken(owner, WRITER)))!;
    const [stored] = await listTokens(owner);
    await expect(createToken(bearer, WRITER)).rejects.toMatchObject(FORBIDDEN);
    await expect(revokeToken(bearer, stored!.id)).rejects.toMatchObject(FORBIDDEN);
    await expect(invite(bearer, { role: 'owner' })).rejects.toMatchObject(FORBIDDEN);
    expect(await listTokens(owner)).toEqual([stored]);
  });

  it('is revoked by its maker or an owner, and nobody else', async () => {
    const owner = await newTeam();
    const maker = await newMember(owner);
    const tokens = [await createToken(maker, WRITER), await createToken(maker, WRITER)];
    const [first, second] = await listTokens(maker);
    for (const other of [await newMember(owner), await newTeam()]) {
      expect(await listTokens(other)).toEqual([]);
      await expect(revokeToken(other, first!.id)).rejects.toMatchObject({ code: 'not-found' });
    }
    expect(await Promise.all(tokens.map(scopeOfToken))).not.toContain(null);
    await revokeToken(maker, first!.id);
    await revokeToken(owner, second!.id);
    expect(await Promise.all(tokens.map(scopeOfToken))).toEqual([null, null]);
  });

  it('records its last use, but not at every request', async () => {
    const owner = await newTeam();
    const token = await createToken(owner, WRITER);
    const use = async () => (await scopeOfToken(token), (await listTokens(owner))[0]!.lastUsedAt!.getTime());
    expect(await listTokens(owner)).toMatchObject([{ lastUsedAt: null }]);
    const first = await use();
    expect(await use()).toBe(first);
    const lastUsedAt = new Date(first - 3_600_000);
    await database().apiToken.updateMany({ where: { teamId: owner.teamId }, data: { lastUsedAt } });
    expect(await use()).toBeGreaterThan(first);
  });
});

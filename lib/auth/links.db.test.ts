import { afterEach, describe, expect, it, vi } from 'vitest';
import { database } from '@/lib/platform/database/client';
import { sha256 } from '@/lib/platform/tokens';
import { invite, previewInvitation } from '@/lib/teams/invitations';
import { createLink, listLinks } from '@/lib/teams/links';
import { listMembers } from '@/lib/teams/members';
import { TeamScope } from '@/lib/teams/scope';
import { createTeam } from '@/lib/teams/teams';
import { createToken, scopeOfToken } from '@/lib/teams/tokens';
import { accountInput, newAccount, PASSWORD, raced, turnPasswordsOff } from '@/lib/testing/accounts';
import { freshDatabase } from '@/lib/testing/database';
import { newMember, newTeam } from '@/lib/testing/teams';
import { changePassword, joinWithNewAccount } from './accounts';
import { signInWithPassword } from './password-sign-in';
import { setAdministrator } from './people';
import { issueResetLink, previewResetLink, redeemResetLink } from './reset-links';
import { completeSetup, isSetupLink, issueSetupLink } from './setup';
import { accountOf, startSignIn } from './sign-ins';

freshDatabase('test');
afterEach(() => vi.unstubAllEnvs());

const expired = { data: { expiresAt: new Date(Date.now() - 1000) } };
const password = 'another long password';
const caller = { address: '192.0.2.1', marks: '' };

describe('a set-up link', () => {
  const setUp = (token: string) => completeSetup({ ...accountInput(), token, team: 'Platform' });

  it('makes one administrator, however many links race', async () => {
    const [first, second] = [(await issueSetupLink())!, (await issueSetupLink())!];
    expect(await raced([first, first, second].map(setUp))).toEqual(['not-found', 'not-found', 'ok']);
    expect(await database().user.findMany()).toMatchObject([{ admin: true }]);
    expect(await issueSetupLink()).toBeNull();
  });

  it('is stored hashed, and expires', async () => {
    const token = (await issueSetupLink())!;
    expect(await database().setupLink.findMany()).toEqual([
      { tokenHash: sha256(token), expiresAt: expect.any(Date) },
    ]);
    await database().setupLink.updateMany(expired);
    await expect(setUp(token)).rejects.toThrow('expired');
  });

  it('takes no password when passwords are off, and stays usable', async () => {
    const token = (await issueSetupLink())!;
    turnPasswordsOff();
    await expect(setUp(token)).rejects.toThrow('turned off');
    expect(await isSetupLink(token)).toBe(true);
  });
});

describe('an invitation', () => {
  it('lets in one of several who race, and leaves the others no account', async () => {
    const owner = await newTeam();
    const token = await invite(owner, { role: 'viewer' });
    const joins = [1, 2, 3].map(() => joinWithNewAccount({ ...accountInput(), token }));
    expect(await raced(joins)).toEqual(['not-found', 'not-found', 'ok']);
    expect((await listMembers(owner)).map(({ role }) => role)).toEqual(['owner', 'viewer']);
    expect(await database().user.count()).toBe(2);
  });

  it('is stored hashed, and expires', async () => {
    const token = await invite(await newTeam(), { role: 'member' });
    expect(JSON.stringify(await database().invitation.findMany())).not.toContain(token);
    await database().invitation.updateMany(expired);
    await expect(joinWithNewAccount({ ...accountInput(), token })).rejects.toThrow('expired');
  });

  it('does not take over an existing account, and survives the attempt', async () => {
    const token = await invite(await newTeam(), { role: 'member' });
    await expect(joinWithNewAccount({ ...(await newAccount()), password, token })).rejects.toThrow(
      'already has an account',
    );
    expect(await previewInvitation(token)).not.toBeNull();
  });
});

describe('a reset link', () => {
  it('sets the password once, even when raced, and ends earlier sign-ins', async () => {
    const { id, email } = await newAccount();
    const earlier = await startSignIn(id);
    const token = await issueResetLink(id, null);
    expect(JSON.stringify(await database().resetLink.findMany())).not.toContain(token);
    expect(await raced([1, 2, 3].map(() => redeemResetLink({ token, password })))).toEqual([
      'not-found',
      'not-found',
      'ok',
    ]);
    expect(await accountOf(earlier)).toBeNull();
    await expect(signInWithPassword({ email, password: PASSWORD }, caller)).rejects.toThrow('do not match');
    expect(await signInWithPassword({ email, password }, caller)).toMatchObject({ userId: id });
  });

  it('needs a password, is replaced by the next, and expires', async () => {
    const { id } = await newAccount();
    const [first, token] = [await issueResetLink(id, null), await issueResetLink(id, null)];
    expect(await previewResetLink(first)).toBeNull();
    await expect(redeemResetLink({ token })).rejects.toThrow('Choose a new password');
    await database().resetLink.updateMany(expired);
    await expect(redeemResetLink({ token, password })).rejects.toThrow('expired');
  });

  it("dies with its maker's administration", async () => {
    const [maker, other] = [await newAccount({ admin: true }), await newAccount({ admin: true })];
    const token = await issueResetLink(other.id, maker.id);
    await setAdministrator({ userId: maker.id, admin: false });
    expect(await previewResetLink(token)).toBeNull();
  });

  it("works with passwords off only if it is the operator's, and sets none", async () => {
    const { id } = await newAccount({ admin: true });
    const fromPage = await issueResetLink(id, id);
    turnPasswordsOff();
    await expect(redeemResetLink({ token: fromPage })).rejects.toThrow('expired');
    await expect(issueResetLink(id, id)).rejects.toThrow('turned off');
    const token = await issueResetLink(id, null);
    await expect(redeemResetLink({ token, password })).rejects.toThrow('turned off');
    expect(await accountOf((await redeemResetLink({ token })).token)).toMatchObject({ id });
  });
});

describe('the other ways into an account', () => {
  const ALL = { tokens: 2, calendars: 1, invitations: 2, resetLink: true, identity: true };
  const NONE = { tokens: 0, calendars: 0, invitations: 0, resetLink: false, identity: false };
  const tokenOf = (scope: TeamScope) => createToken(scope, { name: 'CI', access: 'read-write' });

  /** An administrator who owns two teams, and a count of which of their ways in still work. */
  async function withWaysIn() {
    const { id } = await newAccount({ admin: true });
    for (const name of ['Platform', 'Payments']) await createTeam(id, { name });
    const teams = await TeamScope.allOf(id);
    const teammate = await newMember(teams[0]!);
    const tokens = await Promise.all(teams.map(tokenOf));
    const invitations = await Promise.all(teams.map((team) => invite(team, { role: 'owner' })));
    await createLink(teams[0]!, 'calendar', { name: 'Mine' });
    const link = await issueResetLink(teammate.userId, id);
    await database().identity.create({
      data: { userId: id, issuer: 'https://id.example.com', subject: 'a' },
    });
    const working = async () => ({
      tokens: (await Promise.all(tokens.map(scopeOfToken))).filter(Boolean).length,
      calendars: (await listLinks(teams[0]!, 'calendar')).length,
      invitations: (await Promise.all(invitations.map(previewInvitation))).filter(Boolean).length,
      resetLink: (await database().resetLink.count({ where: { tokenHash: sha256(link) } })) > 0,
      identity: (await database().identity.count()) > 0,
    });
    return { id, teammate, working };
  }

  it("close when a reset link is used, in every team, and a teammate's stay", async () => {
    const { id, teammate, working } = await withWaysIn();
    const theirs = await tokenOf(teammate);
    const token = await issueResetLink(id, null);
    expect(await working()).toEqual(ALL);
    await redeemResetLink({ token, password });
    expect(await working()).toEqual(NONE);
    expect(await scopeOfToken(theirs)).not.toBeNull();
    expect(await database().event.count({ where: { kind: 'token.revoked', actorId: id } })).toBe(2);
  });

  it('close with passwords off too, but for the identity, which is then the only way in', async () => {
    const { id, working } = await withWaysIn();
    turnPasswordsOff();
    await redeemResetLink({ token: await issueResetLink(id, null) });
    expect(await working()).toEqual({ ...NONE, identity: true });
  });

  it('stay when the person changes their password', async () => {
    const { id, working } = await withWaysIn();
    await changePassword(id, { current: PASSWORD, password }, await startSignIn(id));
    expect(await working()).toEqual(ALL);
  });
});

it('keeps an administrator when two remove each other at once', async () => {
  const admins = [await newAccount({ admin: true }), await newAccount({ admin: true })];
  expect(await raced(admins.map(({ id }) => setAdministrator({ userId: id, admin: false })))).toEqual([
    'conflict',
    'ok',
  ]);
});

import * as z from 'zod';
import { database } from '@/lib/platform/database/client';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent } from '@/lib/platform/events';
import { requiredLine } from '@/lib/platform/fields';
import { newToken, sha256 } from '@/lib/platform/tokens';
import { allows } from './policy';
import { asOwner, People, type Person } from './members';
import { accessNow, TeamScope, type TokenAccess } from './scope';

/** Lets people and secret scanners tell what a leaked token is. */
const PREFIX = 'pilotage_';

/** A token's last use is written at most this often. */
const LAST_USE_MS = 5 * 60_000;

export const tokenSchema = z.object({
  name: requiredLine("The token's name", 60),
  access: z.enum(
    ['read-only', 'read-write', 'push-only'],
    'The access must be read-only, read-write or push-only.',
  ),
});

export interface ApiToken {
  id: string;
  name: string;
  /** What it can do now, which is less than it was made with if its maker became a viewer. */
  access: TokenAccess;
  /** It is push-only, and its maker has become a viewer. */
  stopped: boolean;
  createdBy: Person;
  createdAt: Date;
  lastUsedAt: Date | null;
}

/** Gives the token. Only its hash is kept, so it can't be shown again. */
export async function createToken(
  scope: TeamScope,
  { name, access }: z.output<typeof tokenSchema>,
): Promise<string> {
  requireSignedIn(scope);
  return scope.write(access === 'read-only' ? 'own' : 'work', async (tx) => {
    const token = PREFIX + newToken();
    const { id } = await tx.apiToken.create({
      data: { teamId: scope.teamId, name, access, tokenHash: sha256(token), createdById: scope.userId },
    });
    await recordEvent(tx, scope, 'token.created', { data: { id, access } });
    return token;
  });
}

export async function revokeToken(scope: TeamScope, id: string): Promise<void> {
  requireSignedIn(scope);
  return scope.write('own', async (tx) => {
    const { count } = await tx.apiToken.updateMany({
      where: { id, ...revocableBy(scope) },
      data: { revokedAt: new Date() },
    });
    if (count === 0) throw new Refusal('not-found', 'There is no such token. It may be revoked already.');
    await recordEvent(tx, scope, 'token.revoked', { data: { id } });
  });
}

/** A push-only token then acts under this owner's name, so that a fleet's collectors outlast its maker. */
export function takeOverToken(scope: TeamScope, id: string): Promise<void> {
  return asOwner(scope, async (tx) => {
    const { count } = await tx.apiToken.updateMany({
      where: { id, access: 'push-only', revokedAt: null },
      data: { createdById: scope.userId },
    });
    if (count === 0) throw new Refusal('not-found', 'There is no such push-only token. It may be revoked.');
    await recordEvent(tx, scope, 'token.taken-over', { data: { id } });
  });
}

/** The tokens that this person may revoke: their own, or for an owner all of the team's. */
export function listTokens(scope: TeamScope): Promise<ApiToken[]> {
  return scope.read(async (tx) => {
    const people = await People.of(tx);
    const tokens = await tx.apiToken.findMany({
      where: revocableBy(scope),
      include: { createdBy: { select: { role: true } } },
      orderBy: { createdAt: 'asc' },
    });
    return tokens.map(({ id, name, access, createdBy, createdById, createdAt, lastUsedAt }) => ({
      id,
      name,
      access: accessNow(access as TokenAccess, createdBy.role),
      stopped: access === 'push-only' && !allows(createdBy.role, 'push'),
      createdBy: people.get(createdById),
      createdAt,
      lastUsedAt,
    }));
  });
}

/** Null for a token that never existed, was revoked, or whose maker has left. */
export async function scopeOfToken(token: string): Promise<TeamScope | null> {
  const stored = await database().apiToken.findFirst({
    where: { tokenHash: sha256(token), revokedAt: null },
  });
  const maker =
    stored && (await TeamScope.allOf(stored.createdById)).find(({ teamId }) => teamId === stored.teamId);
  if (!maker) return null;
  if (Date.now() - (stored.lastUsedAt?.getTime() ?? 0) > LAST_USE_MS) {
    // Of a fleet's requests that come together, only the first writes.
    const { id, lastUsedAt } = stored;
    await database().apiToken.updateMany({ where: { id, lastUsedAt }, data: { lastUsedAt: new Date() } });
  }
  return maker.throughToken(stored.access as TokenAccess);
}

function revocableBy(scope: TeamScope): { revokedAt: null; createdById?: string } {
  return { revokedAt: null, ...(!scope.can('manage') && { createdById: scope.userId }) };
}

function requireSignedIn(scope: TeamScope): void {
  if (scope.token) throw new Refusal('forbidden', "A token can't make or revoke tokens. Sign in to do that.");
}

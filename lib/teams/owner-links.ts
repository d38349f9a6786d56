import { database } from '@/lib/platform/database/client';
import { DAY_MS } from '@/lib/platform/dates';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent } from '@/lib/platform/events';
import { newToken, sha256 } from '@/lib/platform/tokens';
import { currentMember, People, type Person } from './members';
import { TeamScope } from './scope';

export interface OwnerLink {
  id: string;
  owner: string;
  createdBy: Person;
  expiresAt: Date;
}

const working = (): { revokedAt: null; expiresAt: { gt: Date } } => ({
  revokedAt: null,
  expiresAt: { gt: new Date() },
});

/** Gives the link's token. Only its hash is kept, so it can't be shown again. */
export function createOwnerLink(
  scope: TeamScope,
  { owner, days }: { owner: string; days: number },
): Promise<string> {
  return scope.write('work', async (tx) => {
    // Someone who is being removed must not slip in a link that would work again if they came back.
    const { teamId, userId } = await currentMember(tx, scope.userId);
    const [token, expiresAt] = [newToken(), new Date(Date.now() + days * DAY_MS)];
    const { id } = await tx.ownerLink.create({
      data: { teamId, owner, expiresAt, tokenHash: sha256(token), createdById: userId },
    });
    await recordEvent(tx, scope, 'link.created', { data: { id } });
    return token;
  });
}

export function revokeOwnerLink(scope: TeamScope, id: string): Promise<void> {
  return scope.write('work', async (tx) => {
    const { count } = await tx.ownerLink.updateMany({
      where: { id, ...working() },
      data: { revokedAt: new Date() },
    });
    if (count === 0) throw new Refusal('not-found', 'There is no such link. It may have ended already.');
    await recordEvent(tx, scope, 'link.revoked', { data: { id } });
  });
}

/** Those that still work. */
export function listOwnerLinks(scope: TeamScope): Promise<OwnerLink[]> {
  return scope.read(async (tx) => {
    const links = await tx.ownerLink.findMany({ where: working(), orderBy: { createdAt: 'asc' } });
    if (links.length === 0) return [];
    const people = await People.of(tx);
    return links.map(({ id, owner, createdById, expiresAt }) => ({
      id,
      owner,
      expiresAt,
      createdBy: people.get(createdById),
    }));
  });
}

/** The scope is its maker's, read-only. A link that has ended is refused like one that never existed. */
export async function openOwnerLink(
  token: string,
): Promise<{ scope: TeamScope; owner: string; expiresAt: Date }> {
  const link = await database().ownerLink.findFirst({
    where: { tokenHash: sha256(token), ...working() },
    include: { createdBy: { select: { team: { select: { slug: true } } } } },
  });
  const maker = link && (await TeamScope.open(link.createdById, link.createdBy.team.slug));
  if (!maker) throw new Refusal('not-found', 'There is no such link. Ask for a new one.');
  return { scope: maker.throughToken('read-only'), owner: link.owner, expiresAt: link.expiresAt };
}

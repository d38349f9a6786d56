import { database } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/types';
import { DAY_MS } from '@/lib/platform/dates';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent } from '@/lib/platform/events';
import { newToken, sha256 } from '@/lib/platform/tokens';
import { currentMember, People, type Person } from './members';
import type { Permission } from './policy';
import { TeamScope } from './scope';

/** What a link opens, with what it takes to make or revoke one's own, and to revoke someone else's. */
const KINDS = {
  owner: { own: 'work', others: 'work' },
  calendar: { own: 'own', others: 'manage' },
} satisfies Record<string, { own: Permission; others: Permission }>;

export type LinkKind = keyof typeof KINDS;

export interface SecretLink {
  id: string;
  /** The owner whose findings it opens, or what its maker calls a calendar's. */
  name: string;
  createdBy: Person;
  expiresAt: Date | null;
  canRevoke: boolean;
}

/** Gives the link's token. Only its hash is kept, so it can't be shown again. */
export function createLink(
  scope: TeamScope,
  kind: LinkKind,
  { name, days }: { name: string; days?: number },
): Promise<string> {
  return scope.write(KINDS[kind].own, async (tx) => {
    // Someone who is being removed must not slip in a link that would work again if they came back.
    const { teamId, userId } = await currentMember(tx, scope.userId);
    const [token, expiresAt] = [newToken(), days ? new Date(Date.now() + days * DAY_MS) : null];
    const { id } = await tx.secretLink.create({
      data: { teamId, kind, name, expiresAt, tokenHash: sha256(token), createdById: userId },
    });
    await recordEvent(tx, scope, 'link.created', { data: { id } });
    return token;
  });
}

export function revokeLink(scope: TeamScope, id: string): Promise<void> {
  return scope.write('own', async (tx) => {
    const link = await tx.secretLink.findFirst({ where: { id, ...working() } });
    if (!link) throw new Refusal('not-found', 'There is no such link. It may have ended already.');
    scope.require(neededToRevoke(scope, link));
    await tx.secretLink.update({ where: { id }, data: { revokedAt: new Date() } });
    await recordEvent(tx, scope, 'link.revoked', { data: { id } });
  });
}

/** Those that still work. */
export function listLinks(scope: TeamScope, kind: LinkKind): Promise<SecretLink[]> {
  return scope.read(async (tx) => {
    const links = await tx.secretLink.findMany({
      where: { kind, ...working() },
      orderBy: { createdAt: 'asc' },
    });
    if (links.length === 0) return [];
    const people = await People.of(tx);
    return links.map((link) => ({
      id: link.id,
      name: link.name,
      expiresAt: link.expiresAt,
      createdBy: people.get(link.createdById),
      canRevoke: scope.can(neededToRevoke(scope, link)),
    }));
  });
}

/** The scope is its maker's, read-only. A link that has ended, or is of another kind, is refused like one that never existed. */
export async function openLink(
  kind: LinkKind,
  token: string,
): Promise<{ scope: TeamScope } & Pick<SecretLink, 'name' | 'expiresAt'>> {
  const link = await database().secretLink.findFirst({
    where: { kind, tokenHash: sha256(token), ...working() },
    include: { createdBy: { select: { team: { select: { slug: true } } } } },
  });
  const maker = link && (await TeamScope.open(link.createdById, link.createdBy.team.slug));
  if (!maker) throw new Refusal('not-found', 'There is no such link. Ask for a new one.');
  return { scope: maker.throughToken('read-only'), name: link.name, expiresAt: link.expiresAt };
}

function working(): Prisma.SecretLinkWhereInput {
  return { revokedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
}

function neededToRevoke({ userId }: TeamScope, link: { kind: string; createdById: string }): Permission {
  return KINDS[link.kind as LinkKind][link.createdById === userId ? 'own' : 'others'];
}

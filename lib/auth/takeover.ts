import type { Transaction } from '@/lib/platform/database/types';
import { recordEvents } from '@/lib/platform/events';
import { takeTurn } from '@/lib/teams/scope';

/** Revokes what an intruder in this account could have made to get back in: API tokens, invitations, and secret and reset links. */
export async function revokeIssuedBy(tx: Transaction, userId: string): Promise<void> {
  await tx.resetLink.deleteMany({ where: { issuedById: userId } });
  // In one order, so that two people who share teams can't each wait for the other.
  const memberships = await tx.member.findMany({
    where: { userId, removedAt: null },
    orderBy: { teamId: 'asc' },
  });
  for (const { teamId } of memberships) {
    await takeTurn(tx, teamId);
    const now = new Date();
    const revocation = { where: { teamId, createdById: userId, revokedAt: null }, data: { revokedAt: now } };
    const tokens = await tx.apiToken.updateManyAndReturn(revocation);
    const links = await tx.secretLink.updateManyAndReturn(revocation);
    const invitations = await tx.invitation.updateManyAndReturn({
      where: { teamId, createdById: userId, closedAt: null, expiresAt: { gt: now } },
      data: { closedAt: now },
    });
    await recordEvents(tx, { teamId, userId }, 'token.revoked', tokens.map(eventAbout));
    await recordEvents(tx, { teamId, userId }, 'link.revoked', links.map(eventAbout));
    await recordEvents(tx, { teamId, userId }, 'invitation.revoked', invitations.map(eventAbout));
  }
}

function eventAbout({ id }: { id: string }): { data: { id: string } } {
  return { data: { id } };
}

import { database } from '@/lib/platform/database/client';
import type { Prisma, Role, Transaction } from '@/lib/platform/database/types';
import { DAY_MS } from '@/lib/platform/dates';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent } from '@/lib/platform/events';
import { newToken, sha256 } from '@/lib/platform/tokens';
import { asOwner, People, type Person } from './members';
import type { InvitationInput } from './schema';
import { takeTurn, type TeamScope, type TeamTransaction } from './scope';
import type { TeamSummary } from './teams';

export const INVITATION_DAYS = 7;

export interface OpenInvitation {
  id: string;
  role: Role;
  createdBy: Person;
  expiresAt: Date;
}

export interface InvitationPreview {
  team: TeamSummary;
  role: Role;
  invitedBy: string;
}

/** Gives the token for the link. Only its hash is kept, so it can't be shown again. */
export async function invite(scope: TeamScope, input: InvitationInput): Promise<string> {
  const token = newToken();
  await asOwner(scope, (tx) => addInvitation(tx, scope, input, token));
  return token;
}

export async function addInvitation(
  tx: TeamTransaction,
  scope: TeamScope,
  input: InvitationInput & { id?: string },
  token: string,
): Promise<void> {
  const { id, role } = await tx.invitation.create({
    data: {
      ...input,
      teamId: scope.teamId,
      tokenHash: sha256(token),
      createdById: scope.userId,
      expiresAt: new Date(Date.now() + INVITATION_DAYS * DAY_MS),
    },
  });
  await recordEvent(tx, scope, 'invitation.created', { data: { id, role } });
}

export function revokeInvitation(scope: TeamScope, id: string): Promise<void> {
  return asOwner(scope, async (tx) => {
    const { count } = await tx.invitation.updateMany({
      where: { id, closedAt: null },
      data: { closedAt: new Date() },
    });
    if (count === 0) throw new Refusal('not-found', 'That invitation was already used or revoked.');
    await recordEvent(tx, scope, 'invitation.revoked', { data: { id } });
  });
}

export function listInvitations(scope: TeamScope): Promise<OpenInvitation[]> {
  return scope.read(async (tx) => {
    const people = await People.of(tx);
    const open = await tx.invitation.findMany({ where: stillOpen(), orderBy: { createdAt: 'asc' } });
    return open.map(({ id, role, createdById, expiresAt }) => ({
      id,
      role,
      expiresAt,
      createdBy: people.get(createdById),
    }));
  });
}

/** Looking doesn't use the link up: chat programs fetch links to preview them. */
export async function previewInvitation(token: string): Promise<InvitationPreview | null> {
  const invitation = await database().invitation.findFirst({
    where: { tokenHash: sha256(token), ...stillOpen() },
    select: {
      role: true,
      createdBy: {
        select: { user: { select: { name: true } }, team: { select: { slug: true, name: true } } },
      },
    },
  });
  if (!invitation) return null;
  return {
    team: invitation.createdBy.team,
    role: invitation.role,
    invitedBy: invitation.createdBy.user.name,
  };
}

export function acceptInvitation(userId: string, token: string): Promise<TeamSummary> {
  return database().$transaction((tx) => redeemInvitation(tx, userId, token));
}

/** As `acceptInvitation`, inside the transaction that makes the person's account. */
export async function redeemInvitation(tx: Transaction, userId: string, token: string): Promise<TeamSummary> {
  const found = await tx.invitation.findUnique({ where: { tokenHash: sha256(token) } });
  if (found) await takeTurn(tx, found.teamId);
  // One statement both checks and closes it, so of two people who race only one gets in.
  const [invitation] = await tx.invitation.updateManyAndReturn({
    where: { tokenHash: sha256(token), ...stillOpen() },
    data: { closedAt: new Date() },
  });
  if (!invitation) throw invitationGone();
  const { teamId, role } = invitation;
  const team = await tx.team.findUniqueOrThrow({ where: { id: teamId }, select: { slug: true, name: true } });
  if (await tx.member.count({ where: { teamId, userId, removedAt: null } })) {
    throw new Refusal(
      'conflict',
      `You are already in ${team.name}. Pass the link on to the person it is for.`,
    );
  }
  await tx.member.upsert({
    where: { teamId_userId: { teamId, userId } },
    create: { teamId, userId, role },
    update: { role, removedAt: null, byGroup: false },
  });
  await recordEvent(tx, { teamId, userId }, 'member.joined', { data: { invitationId: invitation.id } });
  return team;
}

export function invitationGone(): Refusal {
  return new Refusal('not-found', 'This invitation has expired or was already used. Ask for a new link.');
}

function stillOpen(): Prisma.InvitationWhereInput {
  return { closedAt: null, expiresAt: { gt: new Date() } };
}

'use server';

import { asAccount, asMember, type Outcome } from '@/lib/auth/guards';
import { publicUrl } from '@/lib/auth/visitor';
import { inviteByMail } from '@/lib/mail/invitations';
import { mailedInvitationSchema } from '@/lib/mail/schema';
import { id } from '@/lib/platform/fields';
import { paths } from '@/lib/platform/paths';
import { revokeInvitation } from '@/lib/teams/invitations';
import { removeMember, setRole } from '@/lib/teams/members';
import { roleSchema, teamSchema } from '@/lib/teams/schema';
import { createTeam, type TeamSummary } from '@/lib/teams/teams';

export async function createTeamAction(input: unknown): Promise<Outcome<TeamSummary>> {
  return asAccount((account) => createTeam(account.id, teamSchema.parse(input)));
}

/** Gives the link. */
export async function inviteAction(team: string, input: unknown): Promise<Outcome<string>> {
  return asMember(
    team,
    async (scope) =>
      (await publicUrl()) + paths.join(await inviteByMail(scope, mailedInvitationSchema.parse(input))),
  );
}

export async function revokeInvitationAction(team: string, invitationId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => revokeInvitation(scope, id.parse(invitationId)));
}

export async function setRoleAction(team: string, input: unknown): Promise<Outcome> {
  return asMember(team, (scope) => setRole(scope, roleSchema.parse(input)));
}

export async function removeMemberAction(team: string, userId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => removeMember(scope, id.parse(userId)));
}

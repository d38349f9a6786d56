import { randomBytes } from 'node:crypto';
import type { Mailbox } from '@/lib/platform/database/types';
import { paths } from '@/lib/platform/paths';
import { addInvitation, INVITATION_DAYS, invite, previewInvitation } from '@/lib/teams/invitations';
import { asOwner } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';
import { withoutHosts } from './inert';
import { openMailbox, permitFirstMail } from './mailboxes';
import type { Mail } from './model';
import type { MailedInvitation } from './schema';
import { tokenFor } from './tokens';

/** Gives the token for the link, which with an address is also mailed. */
export async function inviteByMail(scope: TeamScope, { role, address }: MailedInvitation): Promise<string> {
  if (!address) return invite(scope, { role });
  scope.require('manage');
  const permit = await permitFirstMail(scope.userId, address);
  const id = randomBytes(12).toString('base64url');
  const token = await tokenFor('join', id);
  await asOwner(scope, async (tx) => {
    await addInvitation(tx, scope, { id, role }, token);
    await openMailbox(tx, permit, { purpose: 'invitation', holderId: id, teamId: scope.teamId });
  });
  return token;
}

export interface InvitationMail {
  /** Where it is mailed, and how that went. */
  progress: string;
  isWaiting: boolean;
}

/** By an invitation's id. */
export async function invitationMails(
  scope: TeamScope,
  ids: string[],
): Promise<Record<string, InvitationMail>> {
  const mailboxes = await scope.read((tx) => tx.mailbox.findMany({ where: { holderId: { in: ids } } }));
  return Object.fromEntries(
    mailboxes.map((mailbox) => [
      mailbox.holderId,
      { progress: progressOf(mailbox), isWaiting: !mailbox.greetedAt },
    ]),
  );
}

/** Null once it is used or revoked. */
export async function invitationFor({ holderId }: Mailbox): Promise<Mail | null> {
  const token = await tokenFor('join', holderId);
  const invitation = await previewInvitation(token);
  if (!invitation) return null;
  const { team, role, invitedBy } = invitation;
  const invited = withoutHosts(`${invitedBy} invited you to ${team.name}`);
  return {
    subject: `${invited} on Pilotage`,
    paragraphs: [
      `${invited}, as ${role === 'owner' ? 'an' : 'a'} ${role}. The team plans its Kubernetes upgrades in Pilotage.`,
      `The link works once, for ${INVITATION_DAYS} days.`,
    ],
    action: { label: 'Join the team', href: paths.join(token) },
    why: "If you don't know them, ignore this. No reminder follows.",
  };
}

function progressOf({ address, greetedAt, problem }: Mailbox): string {
  if (problem) return `Not ${greetedAt ? '' : 'yet '}mailed to ${address}. ${problem}`;
  return `${greetedAt ? 'Mailed' : 'On its way'} to ${address}`;
}

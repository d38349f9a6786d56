import { mailboxOf, openMailbox, permitFirstMail, standingOf } from '@/lib/mail/mailboxes';
import type { Standing } from '@/lib/mail/model';
import type { TeamScope } from '@/lib/teams/scope';
import { requireDestination } from './queries';

/** Mails an e-mail destination a new link to confirm, unless its address is in one of these states. */
export async function askAgain(scope: TeamScope, id: string, unless: Standing['state'][]): Promise<void> {
  scope.require('connect');
  const { kind, target } = await scope.read((tx) => requireDestination(tx, id));
  if (kind !== 'email' || unless.includes(standingOf(await mailboxOf(id)).state)) return;
  const permit = await permitFirstMail(scope.userId, target);
  await scope.write('connect', async (tx) => {
    await requireDestination(tx, id);
    await openMailbox(tx, permit, { purpose: 'destination', holderId: id, teamId: scope.teamId });
  });
}

import { database, databaseUrl } from '@/lib/platform/database/client';
import { LOCKS, withLock } from '@/lib/platform/database/locks';
import type { Mailbox } from '@/lib/platform/database/types';
import { queueJob } from '@/lib/platform/jobs';
import { paths } from '@/lib/platform/paths';
import { nextAttemptAt } from '@/lib/platform/retries';
import { topicOf } from './consent';
import { withoutHosts } from './inert';
import { invitationFor } from './invitations';
import { mailboxOf, stateOf } from './mailboxes';
import { CONFIRM_DAYS, type Mail, type Owed } from './model';
import { owedToPerson } from './personal';
import { send } from './smtp';
import { tokenFor } from './tokens';

/**
 * The job that sends a person, an invitation or a destination what its mailbox is owed. It works that out on each attempt, so
 * nothing goes that was deleted, finished or revoked meanwhile, and running it again sends nothing twice.
 */
export function sendOwed(holderId: string, now = new Date()): Promise<void> {
  return withLock(databaseUrl(), [LOCKS.mailbox, holderId], async () => {
    const mailbox = await mailboxOf(holderId);
    if (!mailbox) return;
    if (mailbox.retryAt && mailbox.retryAt > now)
      return queueJob(database(), 'mail', { holderId }, mailbox.retryAt);
    const owed = await owedTo(mailbox, now);
    if (!owed) return;

    const sending = owed.mail && (await send(mailbox, owed.mail, owed.key));
    const retryAt = sending?.result === 'retry' ? nextAttemptAt(mailbox.attempts + 1) : null;
    await database().$transaction(async (tx) => {
      await tx.mailbox.update({
        where: { id: mailbox.id },
        data: {
          ...{ retryAt, attempts: retryAt ? mailbox.attempts + 1 : 0 },
          ...(sending && { problem: sending.result === 'delivered' ? null : sending.answer }),
        },
      });
      await (retryAt ? queueJob(tx, 'mail', { holderId }, retryAt) : owed.settle(tx));
    });
  });
}

async function owedTo(mailbox: Mailbox, now: Date): Promise<Owed | null> {
  const { id, purpose, greetedAt } = mailbox;
  const state = stateOf(mailbox);
  if (state === 'confirmed' && purpose === 'person') return owedToPerson(mailbox, now);
  if (state !== 'waiting' || greetedAt) return null;
  return {
    mail: await (purpose === 'invitation' ? invitationFor : confirmationFor)(mailbox),
    key: 'first',
    settle: (tx) => tx.mailbox.update({ where: { id }, data: { greetedAt: now } }),
  };
}

async function confirmationFor(mailbox: Mailbox): Promise<Mail> {
  return {
    subject: 'Confirm your address for Pilotage',
    paragraphs: [
      `Pilotage was asked to send this address mail about ${withoutHosts(await topicOf(mailbox))}.`,
      `Nothing is sent until you confirm. The link works for ${CONFIRM_DAYS} days.`,
    ],
    action: { label: 'Confirm this address', href: paths.confirmMail(await tokenFor('confirm', mailbox.id)) },
    why: "If you didn't expect this, ignore it. No reminder follows.",
  };
}

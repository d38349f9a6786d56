import { database } from '@/lib/platform/database/client';
import type { Mailbox } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent } from '@/lib/platform/events';
import { queueJob } from '@/lib/platform/jobs';
import { writeAsPilotage } from '@/lib/teams/scope';
import { stateOf } from './mailboxes';
import type { Purpose, Standing } from './model';
import { idIn, isGenuine } from './tokens';

// What the reader of a mail can do with its links, with no account. Looking changes nothing: mail scanners open every link.

export interface LinkPreview {
  address: string;
  /** The mail that it is about, to follow "mail about". */
  topic: string;
  state: Standing['state'];
}

export async function topicOf({ purpose, teamId, askedById }: Mailbox): Promise<string> {
  const { name } = teamId
    ? await database().team.findUniqueOrThrow({ where: { id: teamId } })
    : await database().user.findUniqueOrThrow({ where: { id: askedById } });
  const topics: Record<Purpose, string> = {
    person: `the mentions, assignments and due dates of ${name}`,
    destination: `the Kubernetes clusters of ${name}`,
    invitation: `joining ${name}`,
  };
  return topics[purpose as Purpose];
}

export async function previewLink(use: 'confirm' | 'stop', token: string): Promise<LinkPreview | null> {
  const mailbox = await mailboxIn(use, token);
  return mailbox && { address: mailbox.address, topic: await topicOf(mailbox), state: stateOf(mailbox) };
}

export async function confirmAddress(token: string): Promise<void> {
  const mailbox = await requireMailbox('confirm', token);
  if (!mailbox.confirmedAt) await answer(mailbox, { confirmedAt: new Date(), problem: null });
}

export async function stopMail(token: string): Promise<void> {
  const mailbox = await requireMailbox('stop', token);
  if (!mailbox.stoppedAt) await answer(mailbox, { stoppedAt: new Date() });
}

async function answer({ id, purpose, holderId, teamId }: Mailbox, data: Partial<Mailbox>): Promise<void> {
  const update = { where: { id }, data };
  if (purpose !== 'destination' || !teamId) return void (await database().mailbox.update(update));
  await writeAsPilotage(teamId, async (tx) => {
    await tx.mailbox.update(update);
    await recordEvent(tx, { teamId, userId: null }, 'destination.changed', {
      data: { destinationId: holderId },
    });
    await queueJob(tx, 'announce', { teamId });
  });
}

async function requireMailbox(use: 'confirm' | 'stop', token: string): Promise<Mailbox> {
  const mailbox = await mailboxIn(use, token);
  if (!mailbox) throw new Refusal('not-found', 'This link has expired or was replaced by a newer one.');
  return mailbox;
}

async function mailboxIn(use: 'confirm' | 'stop', token: string): Promise<Mailbox | null> {
  const mailbox = await database().mailbox.findUnique({ where: { id: idIn(token) } });
  if (!mailbox || !(await isGenuine(use, token))) return null;
  if (use === 'confirm')
    return mailbox.isCurrent && ['waiting', 'confirmed'].includes(stateOf(mailbox)) ? mailbox : null;
  // Any mail's link stops, also that of one from before the address was confirmed again.
  const { holderId, address } = mailbox;
  return (await database().mailbox.findFirst({ where: { holderId, address, isCurrent: true } })) ?? mailbox;
}

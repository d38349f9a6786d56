import { database } from '@/lib/platform/database/client';
import type { Mailbox } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { stateOf } from './mailboxes';
import type { Purpose, Standing } from './model';
import { idIn } from './tokens';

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
  const { id } = await requireMailbox('confirm', token);
  await database().mailbox.updateMany({
    where: { id, confirmedAt: null },
    data: { confirmedAt: new Date(), problem: null },
  });
}

export async function stopMail(token: string): Promise<void> {
  const { id } = await requireMailbox('stop', token);
  await database().mailbox.updateMany({
    where: { id, stoppedAt: null },
    data: { stoppedAt: new Date() },
  });
}

async function requireMailbox(use: 'confirm' | 'stop', token: string): Promise<Mailbox> {
  const mailbox = await mailboxIn(use, token);
  if (!mailbox) throw new Refusal('not-found', 'This link has expired or was replaced by a newer one.');
  return mailbox;
}

async function mailboxIn(use: 'confirm' | 'stop', token: string): Promise<Mailbox | null> {
  const id = await idIn(use, token);
  const mailbox = id ? await database().mailbox.findUnique({ where: { id } }) : null;
  if (!mailbox) return null;
  if (use === 'confirm')
    return mailbox.isCurrent && ['waiting', 'confirmed'].includes(stateOf(mailbox)) ? mailbox : null;
  // Any mail's link stops, also that of one from before the address was confirmed again.
  const { holderId, address } = mailbox;
  return (await database().mailbox.findFirst({ where: { holderId, address, isCurrent: true } })) ?? mailbox;
}

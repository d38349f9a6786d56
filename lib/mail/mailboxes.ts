import { database } from '@/lib/platform/database/client';
import type { Mailbox, Transaction } from '@/lib/platform/database/types';
import { DAY_MS } from '@/lib/platform/dates';
import { Refusal } from '@/lib/platform/errors';
import { queueJob } from '@/lib/platform/jobs';
import { spend, type RateLimit } from '@/lib/platform/rate-limits';
import { readSettings } from '@/lib/platform/settings';
import { CONFIRM_DAYS, type Purpose, type Standing } from './model';

const TO_ONE_ADDRESS: RateLimit = { name: 'mails to that address', most: 5, minutes: 24 * 60 };
const FROM_ONE_PERSON: RateLimit = { name: 'invitations and confirmations', most: 50, minutes: 24 * 60 };

/** For this long, nobody can have Pilotage write to someone who turned a first mail down. */
const DECLINED_DAYS = 30;

declare const allowed: unique symbol;

/** Proof that a first mail to an address is within the limits. */
export type Permit = Pick<Mailbox, 'address' | 'askedById'> & { readonly [allowed]: true };

export function canMail(): boolean {
  return readSettings().mail !== null;
}

/** Counts a mail to an address that has confirmed nothing, or refuses it. It takes connections, so it goes before a transaction. */
export async function permitFirstMail(askedById: string, address: string): Promise<Permit> {
  if (!canMail())
    throw new Refusal(
      'invalid',
      'This installation sends no e-mail. Whoever runs it can set PILOTAGE_SMTP_URL.',
    );
  await spend(FROM_ONE_PERSON, askedById);
  const reader = readerOf(address);
  const declined = await database().mailbox.findMany({
    where: { confirmedAt: null, stoppedAt: { gt: new Date(Date.now() - DECLINED_DAYS * DAY_MS) } },
  });
  if (declined.some((mailbox) => readerOf(mailbox.address) === reader))
    throw new Refusal(
      'conflict',
      `That address has asked not to be written to, which holds for ${DECLINED_DAYS} days.`,
    );
  await spend(TO_ONE_ADDRESS, reader);
  return { address, askedById } as Permit;
}

/** Queues the first mail. Whatever mailbox the holder had is no longer its own, confirmed or not. */
export async function openMailbox(
  tx: Transaction,
  permit: Permit,
  holder: { purpose: Purpose; holderId: string; teamId: string | null },
): Promise<void> {
  const { holderId } = holder;
  await closeMailbox(tx, holderId);
  await tx.mailbox.createMany({ data: { ...holder, ...permit } });
  await queueJob(tx, 'mail', { holderId });
}

export async function closeMailbox(tx: Transaction, holderId: string): Promise<void> {
  await tx.mailbox.updateMany({ where: { holderId }, data: { isCurrent: false } });
}

/** Addresses that get nothing any more are kept only for as long as their readers may want to say no. */
export async function forgetOldMailboxes(): Promise<void> {
  await database().$executeRaw`
    DELETE FROM "Mailbox" WHERE (purpose = 'invitation' OR NOT "isCurrent")
      AND greatest("askedAt", "stoppedAt") < now() - make_interval(days => ${DECLINED_DAYS})`;
}

export function mailboxOf(holderId: string): Promise<Mailbox | null> {
  return database().mailbox.findFirst({ where: { holderId, isCurrent: true } });
}

export function standingOf(mailbox?: Mailbox | null): Standing {
  return { state: mailbox ? stateOf(mailbox) : 'unconfirmed', problem: mailbox?.problem ?? null };
}

export function stateOf({ stoppedAt, confirmedAt, askedAt, greetedAt, problem }: Mailbox): Standing['state'] {
  if (stoppedAt) return 'stopped';
  if (confirmedAt) return 'confirmed';
  const isLost = greetedAt && problem;
  return isLost || askedAt.getTime() + CONFIRM_DAYS * DAY_MS < Date.now() ? 'unconfirmed' : 'waiting';
}

/** Most mail services ignore what follows a `+`, and some ignore dots. */
function readerOf(address: string): string {
  return address.replace(/^[^@]*/, (name) => name.replace(/\+.*|\./g, ''));
}

import { database } from '@/lib/platform/database/client';
import { mailboxOf, openMailbox, permitFirstMail, standingOf } from './mailboxes';
import type { Pace, Standing } from './model';
import type { Preference } from './schema';

export async function preferenceOf(userId: string): Promise<Preference & Standing> {
  const user = await database().user.findUniqueOrThrow({ where: { id: userId } });
  return {
    pace: user.mailPace as Pace,
    address: user.mailAddress ?? user.email,
    zone: user.timeZone,
    ...standingOf(await mailboxOf(userId)),
  };
}

/** Sends a confirmation unless the address has one, or with `askAgain` unless it is confirmed. */
export async function setPreference(
  userId: string,
  { pace, address, zone }: Preference,
  { askAgain = false } = {},
): Promise<void> {
  const before = await preferenceOf(userId);
  const isSettled =
    address === before.address && (before.state === 'confirmed' || (before.state === 'waiting' && !askAgain));
  const permit = pace === 'off' || isSettled ? null : await permitFirstMail(userId, address);
  await database().$transaction(async (tx) => {
    await tx.user.update({
      where: { id: userId },
      data: {
        mailPace: pace,
        // The address is only ever that of the mailbox.
        ...(pace !== 'off' && { mailAddress: address, timeZone: zone }),
        ...(before.pace === 'off' && { mailSince: new Date() }),
      },
    });
    if (permit) await openMailbox(tx, permit, { purpose: 'person', holderId: userId, teamId: null });
  });
}

import { database } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { log } from '@/lib/platform/log';
import { readSettings } from '@/lib/platform/settings';
import { newToken, sha256 } from '@/lib/platform/tokens';
import type { NewSignIn } from './password-sign-in';
import { hashPassword, requirePasswords } from './passwords';
import { requirePerson } from './people';
import type { ResetInput } from './schema';
import { endSignIns, startSignIn } from './sign-ins';
import { revokeIssuedBy } from './takeover';

export const RESET_HOURS = 24;

/** Gives the link's token. `issuedById` is an administrator, or null for the operator's command. */
export async function issueResetLink(userId: string, issuedById: string | null): Promise<string> {
  if (issuedById) requirePasswords();
  await requirePerson(userId);
  const token = newToken();
  const link = {
    issuedById,
    tokenHash: sha256(token),
    expiresAt: new Date(Date.now() + RESET_HOURS * 3_600_000),
  };
  await database().resetLink.upsert({ where: { userId }, create: { userId, ...link }, update: link });
  if (issuedById) log.info({ userId, issuedById }, 'An administrator made a reset link');
  return token;
}

/** Whose link it is. Looking doesn't use it up. */
export function previewResetLink(token: string): Promise<{ id: string; email: string } | null> {
  return database().user.findFirst({
    where: { resetLink: usable(token) },
    select: { id: true, email: true },
  });
}

/** Sets a new password, unless passwords are off. It may follow a takeover, so it closes the other ways in. */
export async function redeemResetLink({ token, password }: ResetInput): Promise<NewSignIn> {
  const gone = new Refusal('not-found', 'This link has expired or was already used. Ask for a new one.');
  const userId = (await previewResetLink(token))?.id;
  if (!userId) throw gone;
  if (!password && readSettings().passwordSignIn) throw new Refusal('invalid', 'Choose a new password.');
  const passwordHash = password ? await hashPassword(password) : null;

  const signIn = await database().$transaction(async (tx) => {
    if ((await tx.resetLink.deleteMany({ where: usable(token) })).count === 0) throw gone;
    if (passwordHash) {
      // Whoever knew the old password could have linked an identity of their own.
      await tx.identity.deleteMany({ where: { userId } });
      await tx.user.update({ where: { id: userId }, data: { passwordHash } });
    }
    await endSignIns(userId, { tx });
    await revokeIssuedBy(tx, userId);
    return startSignIn(userId, passwordHash ? 'password' : 'recovery', tx);
  });
  log.info({ userId }, 'A reset link was used');
  return { userId, token: signIn };
}

/** With passwords off, only the operator can let someone in past the provider. */
function usable(token: string): Prisma.ResetLinkWhereInput {
  return {
    tokenHash: sha256(token),
    expiresAt: { gt: new Date() },
    ...(!readSettings().passwordSignIn && { issuedById: null }),
  };
}

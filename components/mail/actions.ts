'use server';

import { asAccount, withoutRefresh, type Outcome } from '@/lib/auth/guards';
import { confirmAddress, stopMail } from '@/lib/mail/consent';
import { preferenceOf, setPreference } from '@/lib/mail/preferences';
import { preferenceSchema } from '@/lib/mail/schema';
import { id } from '@/lib/platform/fields';

export async function setMailAction(input: unknown): Promise<Outcome> {
  return asAccount((account) => setPreference(account.id, preferenceSchema.parse(input)));
}

export async function resendConfirmationAction(): Promise<Outcome> {
  return asAccount(async (account) =>
    setPreference(account.id, await preferenceOf(account.id), { askAgain: true }),
  );
}

export async function confirmAddressAction(token: unknown): Promise<Outcome> {
  return withoutRefresh(() => confirmAddress(id.parse(token)));
}

export async function stopMailAction(token: unknown): Promise<Outcome> {
  return withoutRefresh(() => stopMail(id.parse(token)));
}

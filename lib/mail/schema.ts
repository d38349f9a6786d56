import * as z from 'zod';
import { emailAddress } from '@/lib/platform/fields';
import { invitationSchema } from '@/lib/teams/schema';
import { PACE_LABELS, type Pace } from './model';

export const mailedInvitationSchema = invitationSchema.extend({
  address: z.preprocess((given) => given || undefined, emailAddress.optional()),
});
export type MailedInvitation = z.output<typeof mailedInvitationSchema>;

export const preferenceSchema = z.object({
  pace: z.enum(Object.keys(PACE_LABELS) as Pace[], 'Choose when to get mail.'),
  address: emailAddress,
  /** The browser's, which may be newer than this server's list. */
  zone: z.string().max(60).refine(isTimeZone).catch('UTC'),
});
export type Preference = z.output<typeof preferenceSchema>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

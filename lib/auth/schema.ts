import * as z from 'zod';
import { emailAddress, id, line, requiredLine } from '@/lib/platform/fields';
import { teamName } from '@/lib/teams/schema';

const email = line('The e-mail address', 254).toLowerCase();
const password = z.string('The password is missing.').max(256, 'A password can have at most 256 characters.');
const newPassword = password.min(10, 'Choose a password of at least 10 characters.');
const token = z.string('The link is incomplete.').max(200, 'That is not a link of ours.');

export const nameSchema = z.object({ name: requiredLine('Your name', 80) });
const accountSchema = nameSchema.extend({ email: emailAddress, password: newPassword });
export const setupSchema = accountSchema.extend({ token, team: teamName });
export const joinSchema = accountSchema.extend({ token });
export const credentialsSchema = z.object({ email, password });
export const passwordChangeSchema = z.object({ current: password, password: newPassword });
export const resetSchema = z.object({ token, password: newPassword.optional() });
export const administratorSchema = z.object({ userId: id, admin: z.boolean('Say whether they administer.') });

/** Why someone goes to the OIDC provider. */
export const purposeSchema = z.discriminatedUnion(
  'purpose',
  [
    z.object({ purpose: z.literal('sign-in'), next: z.string().max(2000).catch('/') }),
    z.object({ purpose: z.literal('setup'), token, team: teamName }),
    z.object({ purpose: z.literal('join'), token }),
    z.object({ purpose: z.literal('link') }),
  ],
  'Start signing in from a page of Pilotage.',
);

export type AccountInput = z.output<typeof accountSchema>;
export type SetupInput = z.output<typeof setupSchema>;
export type JoinInput = z.output<typeof joinSchema>;
export type Credentials = z.output<typeof credentialsSchema>;
export type PasswordChange = z.output<typeof passwordChangeSchema>;
export type ResetInput = z.output<typeof resetSchema>;
export type AdministratorInput = z.output<typeof administratorSchema>;
export type Purpose = z.output<typeof purposeSchema>;

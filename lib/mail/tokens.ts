import { createHmac } from 'node:crypto';
import { id as idField } from '@/lib/platform/fields';
import { installationSecret } from '@/lib/platform/secrets';
import { sha256 } from '@/lib/platform/tokens';

// A link's token is an id and its signature. So a job can write it again on every attempt, and no job, row or backup holds it.

type Use = 'confirm' | 'stop' | 'join';

const SIGNATURE_LENGTH = 43;

export async function tokenFor(use: Use, id: string): Promise<string> {
  const key = await installationSecret('mail');
  return id + createHmac('sha256', key).update(`${use}\n${id}`).digest('base64url');
}

/** The id that a token claims to be for. */
export function idIn(token: string): string {
  return idField.safeParse(token.slice(0, -SIGNATURE_LENGTH)).data ?? '';
}

/** Whether this installation made the token, for this use. */
export async function isGenuine(use: Use, token: string): Promise<boolean> {
  // Hashed first, so that the time which comparing takes gives nothing away.
  return sha256(token) === sha256(await tokenFor(use, idIn(token)));
}

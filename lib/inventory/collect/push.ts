import * as z from 'zod';
import { Refusal } from '@/lib/platform/errors';
import type { Snapshot } from '../snapshot/model';
import { textAt } from '../snapshot/values';

const TIMEOUT_MS = 120_000;

const receiptSchema = z.object({
  verdict: z.string().nullable(),
  findings: z.array(z.unknown()),
  url: z.string(),
});
export type Receipt = z.infer<typeof receiptSchema>;

export interface Destination {
  url: string;
  cluster: string;
  token: string;
}

/** Sends a snapshot to a Pilotage server. No redirect is followed, so the token goes nowhere else. */
export async function pushSnapshot(
  snapshot: Snapshot,
  { url, cluster, token }: Destination,
): Promise<Receipt> {
  const { origin } = new URL(url);
  const response = await fetch(`${origin}/api/v1/clusters/${encodeURIComponent(cluster)}/snapshots`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify(snapshot),
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Refusal('invalid', `Pilotage could not be reached at ${origin}. Check --url or PILOTAGE_URL.`);
  });

  const reply: unknown = await response.json().catch(() => null);
  const receipt = response.ok && receiptSchema.safeParse(reply).data;
  if (receipt) return receipt;
  const problem = textAt(reply, 'detail') || textAt(reply, 'title');
  throw new Refusal(
    'invalid',
    problem
      ? `The snapshot was refused. ${problem}`
      : `${origin} answered ${response.status}, and not as Pilotage does. Check --url or PILOTAGE_URL.`,
  );
}

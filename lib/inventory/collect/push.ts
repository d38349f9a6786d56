import * as z from 'zod';
import { Refusal } from '@/lib/platform/errors';
import { agentFor, proxyFor } from '@/lib/platform/proxy';
import type { Snapshot } from '../snapshot/model';
import { isFields, textAt } from '../snapshot/values';
import { exchange, jsonIn } from './exchange';

const TIMEOUT_MS = 120_000;
const JITTER_MS = 2000;

const teamSchema = z.object({ ownerLabel: z.string().nullable() });

/** A push-only token is told only the first two. */
const receiptSchema = z.object({
  cluster: z.string(),
  created: z.boolean().optional(),
  verdict: z.string().nullish(),
  findings: z.array(z.unknown()).optional(),
  url: z.string().optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;

export interface Server {
  url: string;
  token: string;
  /** The next push comes within this, so Pilotage is to notice if it doesn't. */
  everyMinutes?: number;
}

interface Push extends Server {
  /** The cluster's name. With `create`, any further ones are what else it may be called. */
  names: [string, ...string[]];
  create?: boolean;
}

/** Null: the team has named none. Undefined: the server would not say, and the push will tell why. */
export async function teamsOwnerLabel(server: Server): Promise<string | null | undefined> {
  const { origin, status, reply } = await call(server, '/team');
  if (status === 401)
    throw new Refusal(
      'unauthenticated',
      `${origin} does not accept PILOTAGE_TOKEN. It may be revoked, or its maker may have left the team.`,
    );
  return teamSchema.safeParse(reply).data?.ownerLabel;
}

/** Sends a snapshot to a Pilotage server. */
export async function pushSnapshot(snapshot: Snapshot, push: Push): Promise<Receipt> {
  const {
    names: [name, ...others],
    create,
    everyMinutes,
  } = push;
  const query = new URLSearchParams({
    ...(create && { create: 'true' }),
    ...(others.length > 0 && { or: others.join() }),
    ...(everyMinutes && { everyMinutes: String(everyMinutes) }),
  });
  const path = `/clusters/${encodeURIComponent(name)}/snapshots${query.size > 0 ? `?${query}` : ''}`;
  const { origin, status, reply } = await call(push, path, JSON.stringify(snapshot));
  const receipt =
    status === 201 && isFields(reply) && receiptSchema.safeParse({ cluster: name, ...reply }).data;
  if (receipt) return receipt;
  const problem = textAt(reply, 'detail') || textAt(reply, 'title');
  throw new Refusal(
    'invalid',
    problem
      ? `The snapshot was refused. ${problem}${status === 404 && !create ? ' Check --cluster, or add --create.' : ''}`
      : `${origin} answered ${status}, and not as Pilotage does. Check --url or PILOTAGE_URL.`,
  );
}

async function call(
  { url, token }: Server,
  path: string,
  body?: string,
): Promise<{ origin: string; status: number; reply: unknown }> {
  const address = new URL(`/api/v1${path}`, new URL(url).origin);
  const { origin } = address;
  const proxy = proxyFor(address);
  const { status, text } = await exchange(address, {
    method: body ? 'POST' : 'GET',
    agent: agentFor(address, proxy),
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body,
    timeoutMs: TIMEOUT_MS,
    jitterMs: JITTER_MS,
  }).catch((error: Error) => {
    const way = proxy ? ` through ${proxy.host}` : '';
    throw new Refusal(
      'invalid',
      `Pilotage could not be reached at ${origin}${way} (${error.message}). Check --url or PILOTAGE_URL.`,
    );
  });
  return { origin, status, reply: jsonIn(text) };
}

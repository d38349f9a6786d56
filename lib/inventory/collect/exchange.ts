import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeText } from '@/lib/platform/decode';
import { waitOf } from '@/lib/platform/retries';

/** As often as kubectl waits when it is told to. */
const MOST_WAITS = 10;
const LONGEST_WAIT_MS = 120_000;

export interface Reply {
  status: number;
  text: string;
}

/** No whole reply came. The message is a code, and quotes nothing that was sent or received. */
export class NoReply extends Error {}

export interface Request extends RequestOptions {
  /** For each attempt. */
  timeoutMs: number;
  body?: string;
  /** Many others may have been told the same time, so a random while is added to it, which grows with each wait. */
  jitterMs?: number;
}

/** One request, made again for as long as a busy server says when. No redirect is followed, so a token goes nowhere else. */
export async function exchange(url: URL, { jitterMs = 0, ...request }: Request): Promise<Reply> {
  for (let waits = 0; ; waits++) {
    const { retryAfter, ...reply } = await attempt(url, request);
    const wait = reply.status === 429 || reply.status >= 500 ? waitOf(retryAfter) : undefined;
    if (waits === MOST_WAITS || wait === undefined || wait > LONGEST_WAIT_MS) return reply;
    await sleep(wait + Math.random() * jitterMs * (waits + 1));
  }
}

async function attempt(
  url: URL,
  { timeoutMs, body, ...options }: Request,
): Promise<Reply & { retryAfter?: string }> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      // A request that is still waiting for its proxy has no socket, and would not report the time-out.
      signal.addEventListener('abort', reject);
      (url.protocol === 'http:' ? http : https)
        .request(url, { ...options, signal }, resolve)
        .on('error', reject)
        .end(body);
    });
    const text = decodeText(await buffer(response));
    return { status: response.statusCode ?? 0, text, retryAfter: response.headers['retry-after'] };
  } catch (error) {
    if (signal.aborted) throw new NoReply('ETIMEDOUT');
    const { code, message } = error as NodeJS.ErrnoException;
    throw new NoReply(
      code ??
        /^Bad response: \d+$/.exec(message)?.[0].replace('Bad response:', 'the proxy answered') ??
        'no reply',
    );
  }
}

/** Undefined if the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

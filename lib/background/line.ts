import { randomInt } from 'node:crypto';
import pLimit, { type LimitFunction } from 'p-limit';
import { Refusal } from '@/lib/platform/errors';
import type { TeamScope } from '@/lib/teams/scope';

// A fleet's collectors push in the same minute, with one token. Their uploads are taken in one at a time, so that a
// person's write waits for at most one of them, and those that would wait long are told when to come again.

const MB = 1024 * 1024;
const MOST_WAITING = 60;
const MOST_BYTES = 256 * MB;
/** What a body counts as if it doesn't say. */
const UNKNOWN_BYTES = 8 * MB;
/** Each is told another time in this span, or they would all come back together. */
const RETRY_SECONDS = [10, 60] as const;

interface Line {
  waiting: number;
  bytes: number;
  turn: LimitFunction;
}

const lines = new Map<string, Line>();
/** Of all lines together, which leaves the background thread room for people's tasks. */
const anyTurn = pLimit(2);

type InTurn = <T>(work: () => Promise<T>) => Promise<T>;

/** Gives `upload` a place in its token's line, or refuses it. A person who is signed in stands in none. */
export async function inLine<T>(
  { teamId, userId, token }: TeamScope,
  bytes: number | undefined,
  upload: (inTurn: InTurn) => Promise<T>,
): Promise<T> {
  if (!token) return upload((work) => work());
  const key = `${teamId} ${userId} ${token}`;
  const line = lines.get(key) ?? { waiting: 0, bytes: 0, turn: pLimit(1) };
  if (line.waiting >= MOST_WAITING || line.bytes >= MOST_BYTES) {
    const seconds = randomInt(...RETRY_SECONDS);
    throw new Refusal(
      'too-many',
      `Too many uploads are waiting. Send this one again in ${seconds} seconds.`,
      seconds,
    );
  }
  lines.set(key, line);
  line.waiting++;
  line.bytes += bytes ?? UNKNOWN_BYTES;
  try {
    return await upload((work) => line.turn(() => anyTurn(work)));
  } finally {
    line.bytes -= bytes ?? UNKNOWN_BYTES;
    if (--line.waiting === 0) lines.delete(key);
  }
}

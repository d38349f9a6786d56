import { database } from './database/client';
import { Refusal } from './errors';
import { sha256 } from './tokens';
import { counted } from './wording';

export interface RateLimit {
  /** What is counted, to follow "Too many". Limits with one name share their counts. */
  name: string;
  most: number;
  /** The window, which starts at the first attempt. */
  minutes: number;
  advice?: string;
}

/** Counts an attempt by `who`, or refuses it. One statement does both, so parallel attempts can't slip past. */
export async function spend(limit: RateLimit, who: string): Promise<void> {
  await database().$executeRaw`
    DELETE FROM "RateLimit"
    WHERE key IN (SELECT key FROM "RateLimit" WHERE "endsAt" <= now() FOR UPDATE SKIP LOCKED)`;
  const key = keyOf(limit, who);
  const taken = await database().$executeRaw`
    INSERT INTO "RateLimit" (key, count, "endsAt") VALUES (${key}, 1, now() + make_interval(mins => ${limit.minutes}))
    ON CONFLICT (key) DO UPDATE SET count = "RateLimit".count + 1 WHERE "RateLimit".count < ${limit.most}`;
  if (taken) return;
  const window = await database().rateLimit.findUnique({ where: { key } });
  const minutes = Math.max(1, Math.round(((window?.endsAt.getTime() ?? 0) - Date.now()) / 60_000));
  const wait = minutes > 120 ? counted(Math.ceil(minutes / 60), 'hour') : counted(minutes, 'minute');
  const message = `Too many ${limit.name}. Try again in ${wait}.`;
  throw new Refusal('too-many', limit.advice ? `${message} ${limit.advice}` : message);
}

/** Takes back an attempt that turned out not to count. */
export async function refund(limit: RateLimit, who: string): Promise<void> {
  await database().rateLimit.updateMany({
    where: { key: keyOf(limit, who), count: { gt: 0 } },
    data: { count: { decrement: 1 } },
  });
}

/** Hashed, as people type passwords into the field for the address. */
function keyOf({ name }: RateLimit, who: string): string {
  return sha256(`${name}\n${who}`);
}

/** How long another server has to take a message. */
export const ATTEMPT_SECONDS = 15;

/** What came of one try at handing a message over. */
export interface Attempt {
  /** `rejected`: this message will never be taken. `gone`: none will. */
  result: 'delivered' | 'retry' | 'rejected' | 'gone';
  /** A sentence for people, with nothing of the address or its credentials. */
  answer: string;
  /** The receiver wants nothing for this long. */
  waitMs?: number;
}

/** The waits between attempts, which make a day together. */
const WAIT_SECONDS = [5, 30, 120, 600, 1800, 3600, 7200, 14_400, 28_800, 28_800];

/** When to try again after this many attempts, or null to give up. What failed together is spread out a little. */
export function nextAttemptAt(attempts: number): Date | null {
  const seconds = WAIT_SECONDS[attempts - 1];
  return seconds ? new Date(Date.now() + seconds * 1000 * (1 + Math.random() / 10)) : null;
}

/** How long a `Retry-After` asks to wait, in milliseconds. It gives seconds or a date. */
export function waitOf(retryAfter = ''): number | undefined {
  const ms = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

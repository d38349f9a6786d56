/** How long another server has to take a message. */
export const ATTEMPT_SECONDS = 15;

/** The waits between attempts, which make a day together. */
const WAIT_SECONDS = [5, 30, 120, 600, 1800, 3600, 7200, 14_400, 28_800, 28_800];

/** When to try again after this many attempts, or null to give up. What failed together is spread out a little. */
export function nextAttemptAt(attempts: number): Date | null {
  const seconds = WAIT_SECONDS[attempts - 1];
  return seconds ? new Date(Date.now() + seconds * 1000 * (1 + Math.random() / 10)) : null;
}

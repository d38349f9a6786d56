// A sender's schedule, as its pushes show it. Times and pauses are in milliseconds.

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Pushes this close together are one run and its retries. */
const ONE_RUN = 25 * MINUTE;
/** Enough to hold two weekends of a schedule that is hourly in office hours. */
const MOST_RUNS = 120;

export function runsAfter(runs: number[], pushAt: number): number[] {
  return pushAt - (runs.at(-1) ?? -Infinity) < ONE_RUN ? runs : [...runs, pushAt].slice(-MOST_RUNS);
}

/** Whether this many pauses in a row were ever of one length, which a person's pushes hardly are. */
export function isRegular(runs: number[], inARow: number): boolean {
  return pausesOf(runs).some(
    (pause, at, all) => all.slice(at, at + inARow).filter((next) => isAlike(pause, next)).length === inARow,
  );
}

/** The longest pause that has come twice, so that weekends count and an outage doesn't. 0 if none has. */
export function usualPause(runs: number[]): number {
  const longestFirst = pausesOf(runs).sort((a, b) => b - a);
  return longestFirst.find((pause, at) => isAlike(pause, longestFirst[at + 1] ?? Infinity)) ?? 0;
}

/** One run may fail. An hourly collector is quiet after three hours, a daily one after two days, a weekly one after eight. */
export function patienceFor(pause: number): number {
  return pause + Math.min(pause, DAY) + HOUR;
}

function pausesOf(runs: number[]): number[] {
  return runs.slice(1).map((run, at) => run - (runs[at] ?? run));
}

/** A scheduler starts late, and a collection takes its time. */
function isAlike(a: number, b: number): boolean {
  return Math.abs(a - b) <= 5 * MINUTE + Math.min(a, b) / 50;
}

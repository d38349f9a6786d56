import { Cron } from 'croner';

/** Enough to pass a weekend, for one that runs every other minute. */
const RUNS = 4000;

/** The longest pause between two runs of a CronJob, in minutes. Undefined if its schedule can't be read. */
export function longestPause(schedule: string): number | undefined {
  const runs = runsOf(schedule);
  const pauses = runs.slice(1).map((run, at) => run - (runs[at] ?? run));
  return pauses.length > 0 ? Math.ceil(Math.max(...pauses) / 60_000) : undefined;
}

function runsOf(schedule: string): number[] {
  try {
    // A time zone moves the runs and keeps their pauses. Kubernetes takes `5/15` for `5-59/15`.
    const cron = new Cron(schedule.replace(/^(CRON_)?TZ=\S+ /, ''), { utcOffset: 0, sloppyRanges: true });
    return cron.nextRuns(RUNS).map(Number);
  } catch {
    return [];
  }
}

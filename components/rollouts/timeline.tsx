import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { groupBy } from '@/lib/platform/collections';
import { addDays, daysBetween, formatDay, type Day } from '@/lib/platform/dates';
import { counted, listed } from '@/lib/platform/wording';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import type { Wave } from '@/lib/rollouts/model';
import type { SupportEnd } from '@/lib/rollouts/overview';
import type { Schedule, WaveSchedule } from '@/lib/rollouts/schedule';

type Dated = Pick<Wave, 'start' | 'soakDays' | 'arrivedAt' | 'state'>;

export interface Axis {
  first: Day;
  last: Day;
  today: Day;
}

/** What a wave is drawn with when nothing says how long it takes. */
const USUAL_DAYS = 7;
/** An end of support that is further off than this would squeeze the waves, and is drawn at the edge. */
const MOST_DAYS_AFTER = 60;
const MOST_LABELS = 6;

export function axisFor(
  waves: Dated[],
  { waves: schedules }: Schedule,
  ends: SupportEnd[],
  today: Day,
): Axis {
  const days = [today, ...waves.flatMap((wave, index) => spanOf(wave, schedules[index], today) ?? [])].sort();
  const [first = today, last = today] = [days[0], days.at(-1)];
  const near = ends.flatMap(({ endsOn }) =>
    endsOn && endsOn < addDays(last, MOST_DAYS_AFTER) ? endsOn : [],
  );
  return { first: addDays(first, -4), last: addDays([last, ...near].sort().at(-1) ?? last, 7), today };
}

/** From its start to its arrival to the end of its soak: as it happened, and from there as it is planned. */
function spanOf(wave: Dated, schedule: WaveSchedule | undefined, today: Day): [Day, Day, Day] | null {
  const arrived = wave.arrivedAt?.slice(0, 10);
  const start = wave.start && (schedule?.earliest ?? wave.start);
  if (arrived) return [start && start < arrived ? start : arrived, arrived, addDays(arrived, wave.soakDays)];
  if (!start || wave.state === 'done') return null;
  const from = wave.state === 'running' && today < start ? today : start;
  const due = schedule?.due && schedule.due > from ? schedule.due : addDays(from, USUAL_DAYS);
  const until = due > today ? due : today;
  return [from, until, addDays(until, wave.soakDays)];
}

function percentAt({ first, last }: Axis, day: Day): number {
  return Math.max(0, Math.min(100, (100 * daysBetween(first, day)) / daysBetween(first, last)));
}

export function AxisLabels({ axis }: { axis: Axis }): ReactNode {
  const days = daysBetween(axis.first, axis.last);
  const step = 7 * Math.ceil(days / 7 / MOST_LABELS);
  const before = Math.floor(daysBetween(axis.first, axis.today) / step);
  const labels = Array.from({ length: MOST_LABELS + 1 }, (_, index) =>
    addDays(axis.today, (index - before) * step),
  );
  return (
    <div aria-hidden className="text-muted relative h-5 text-xs md:col-start-2">
      {labels
        .filter((day) => day === axis.today || Math.abs(percentAt(axis, day) - 50) < 45)
        .map((day) => (
          <span
            key={day}
            className={clsx(
              'absolute -translate-x-1/2 whitespace-nowrap',
              day === axis.today && 'text-ink font-medium',
            )}
            style={{ left: `${percentAt(axis, day)}%` }}
          >
            {day === axis.today ? 'Today' : formatDay(day).slice(0, -5)}
          </span>
        ))}
    </div>
  );
}

interface Props {
  axis: Axis;
  wave: Dated;
  schedule: WaveSchedule | undefined;
  ends: SupportEnd[];
}

/** A wave's work and soak, and under them how long each of its clusters stays supported where it is. */
export function WaveTimeline({ axis, wave, schedule, ends }: Props): ReactNode {
  const span = spanOf(wave, schedule, axis.today);
  const between = (from: Day, to: Day): { left: string; width: string } => ({
    left: `${percentAt(axis, from)}%`,
    width: `${percentAt(axis, to) - percentAt(axis, from)}%`,
  });
  const byEnd = groupBy(ends, ({ endsOn }) => (endsOn && endsOn < axis.today ? 'ended' : endsOn));
  const tone = wave.arrivedAt ? 'bg-success' : schedule?.daysLate ? 'bg-danger' : 'bg-accent';
  return (
    <div className="relative min-w-0 space-y-1.5">
      <span
        aria-hidden
        className="border-edge absolute top-0 h-7 border-l"
        style={{ left: `${percentAt(axis, axis.today)}%` }}
      />
      <div aria-hidden className="relative h-7">
        {span && (
          <>
            <span
              className={clsx('absolute top-1.5 h-4 min-w-1.5 rounded-sm', tone)}
              style={between(span[0], span[1])}
            />
            <span
              className={clsx('absolute top-2.5 h-2 rounded-r-sm opacity-35', tone)}
              style={between(span[1], span[2])}
            />
          </>
        )}
      </div>
      {[...byEnd].map(([end, some]) => {
        const isTooSoon = some.some((each) => each.isTooSoon);
        return (
          <div key={end} className="text-xs">
            {end && end !== 'ended' && (
              <div aria-hidden className="bg-sunken mb-0.5 h-1 overflow-hidden rounded-full">
                <div
                  className={clsx('h-full', isTooSoon ? 'bg-danger' : 'bg-edge')}
                  style={{ width: between(axis.first, end).width }}
                />
              </div>
            )}
            <p className={isTooSoon ? 'text-danger' : 'text-muted'}>
              {end === 'ended'
                ? 'Standard support has ended'
                : end
                  ? `Standard support ends ${formatDay(end)}`
                  : 'No support dates are known'}{' '}
              for {counted(some.flatMap(({ clusters }) => clusters).length, 'cluster')} on{' '}
              {listed(
                some.map(({ distribution, minor }) => `${DISTRIBUTIONS[distribution].label} ${minor}`),
                4,
              )}
            </p>
          </div>
        );
      })}
    </div>
  );
}

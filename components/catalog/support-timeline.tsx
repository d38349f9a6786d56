import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { SupportDates } from '@/lib/products/model';
import { supportOn, type Support } from '@/lib/catalog/releases/support';
import { DAY_MS, formatDay, type Day } from '@/lib/platform/dates';
import { counted } from '@/lib/platform/wording';

// Every bar is drawn on the same years around today, so bars in different rows can be compared.
const DAYS_BEFORE = 640;
const DAYS_AFTER = 640;

function percentAt(day: Day, today: Day): number {
  const days = (Date.parse(day) - Date.parse(today)) / DAY_MS;
  return Math.min(100, Math.max(0, (100 * (days + DAYS_BEFORE)) / (DAYS_BEFORE + DAYS_AFTER)));
}

/** The scale above a column of bars. */
export function TimelineScale({ today }: { today: Day }): ReactNode {
  const year = Number(today.slice(0, 4));
  const years = [year - 1, year, year + 1, year + 2]
    .map((one) => ({ year: one, at: percentAt(`${one}-01-01`, today) }))
    .filter(({ at }) => at > 3 && at < 97 && Math.abs(at - 50) > 11);
  return (
    <span className="relative block h-4 min-w-32">
      <span className="sr-only">Timeline</span>
      {[...years, { year: 'Today', at: 50 }].map(({ year: label, at }) => (
        <span key={label} aria-hidden className="absolute -translate-x-1/2" style={{ left: `${at}%` }}>
          {label}
        </span>
      ))}
    </span>
  );
}

const FILLS: Record<Support['state'], string> = {
  supported: 'bg-accent',
  ending: 'bg-warning',
  extended: 'bg-edge',
  ended: 'bg-edge/60',
  unknown: 'bg-edge/60',
};

/** Standard support as a solid bar, and extended support as an outline. `SupportBadge` says the same in words. */
export function SupportBar({ dates, today }: { dates: SupportDates | null; today: Day }): ReactNode {
  const between = (from: Day, to: Day): { left: string; width: string } => ({
    left: `${percentAt(from, today)}%`,
    width: `${percentAt(to, today) - percentAt(from, today)}%`,
  });
  return (
    <span aria-hidden className="relative block h-5 min-w-32">
      <span className="bg-line absolute inset-x-0 top-2.5 h-px" />
      {dates?.endsOn && dates.extendedEndsOn && (
        <span
          className="border-edge bg-surface absolute top-1.5 h-2 rounded-r-full border border-l-0"
          style={between(dates.endsOn, dates.extendedEndsOn)}
        />
      )}
      {dates?.endsOn && (
        <span
          className={clsx(
            'absolute top-1.5 h-2 rounded-l-full',
            !dates.extendedEndsOn && 'rounded-r-full',
            FILLS[supportOn(dates, today).state],
          )}
          style={between(dates.releasedOn, dates.endsOn)}
        />
      )}
      <span className="bg-ink/50 absolute -inset-y-2 left-1/2 w-px" />
    </span>
  );
}

const TONES: Record<Support['state'], Tone> = {
  supported: 'success',
  ending: 'warning',
  extended: 'warning',
  ended: 'danger',
  unknown: 'neutral',
};

export function SupportBadge({ dates, today }: { dates: SupportDates | null; today: Day }): ReactNode {
  const { state, until, daysLeft } = supportOn(dates, today);
  const left = `${counted(daysLeft ?? 0, 'day')} left`;
  const words = {
    supported: left,
    ending: left,
    extended: `Extended, ${left}`,
    ended: 'Out of support',
    unknown: 'Dates unknown',
  };
  return (
    <Badge
      tone={TONES[state]}
      title={until ? `Until ${formatDay(until)}` : undefined}
      className="whitespace-nowrap"
    >
      {words[state]}
    </Badge>
  );
}

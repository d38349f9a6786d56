import { CalendarRange } from 'lucide-react';
import type { ReactNode } from 'react';
import { SupportBadge, SupportBar, TimelineScale } from '@/components/catalog/support-timeline';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { Section } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import { Tabs } from '@/components/ui/tabs';
import { knownReleases } from '@/lib/catalog/releases/known';
import { supportWindows } from '@/lib/catalog/releases/queries';
import type { Transaction } from '@/lib/platform/database/types';
import { CALENDAR_IDS, CALENDARS } from '@/lib/products/products';
import { version } from '@/lib/kubernetes/version';
import { currentDay, daysBetween, formatDay } from '@/lib/platform/dates';
import { paths, withQuery } from '@/lib/platform/paths';
import { listed } from '@/lib/platform/wording';

/** A minor whose support ended longer ago than this would be an empty row on the timeline. */
const SHOWN_AFTER_END_DAYS = 600;

export async function KubernetesReleases({
  catalog,
  chosen,
}: {
  catalog: Transaction;
  chosen?: string;
}): Promise<ReactNode> {
  const [known, allWindows] = [await knownReleases(catalog), await supportWindows(catalog)];
  const today = currentDay();
  const calendar = CALENDAR_IDS.find((one) => one === chosen) ?? 'upstream';
  const windows = allWindows.filter(
    (window) =>
      window.calendar === calendar &&
      daysBetween(window.extendedEndsOn ?? window.endsOn ?? today, today) < SHOWN_AFTER_END_DAYS,
  );
  const { extended } = CALENDARS[calendar];
  const hasExtended = windows.some((window) => window.extendedEndsOn);
  const others = known.minors.filter(({ minor }) => !windows.some((window) => window.minor === minor));

  return (
    <>
      <Tabs
        label="Whose support dates"
        tabs={CALENDAR_IDS.map((id) => ({
          label: CALENDARS[id].name,
          href: withQuery('/releases', { calendar: id }),
          current: id === calendar,
        }))}
      />
      {windows.length === 0 ? (
        <EmptyState icon={CalendarRange} title="No support dates yet">
          They arrive with the first sync.
        </EmptyState>
      ) : (
        <Table
          stacks
          label="Support"
          columns={[
            'Minor',
            'Support',
            <TimelineScale key="scale" today={today} />,
            'Released',
            'Ends',
            ...(hasExtended ? ['Extended until'] : []),
            'No notes for',
          ]}
        >
          {windows.map((window) => (
            <tr key={window.minor} className="whitespace-nowrap">
              <th scope="row">
                <Link className="link font-semibold" href={paths.release(window.minor)}>
                  {window.minor}
                </Link>
              </th>
              <td>
                <SupportBadge dates={window} today={today} />
              </td>
              <td className="w-full max-md:hidden">
                <SupportBar dates={window} today={today} />
              </td>
              <td className="text-muted max-md:hidden">{formatDay(window.releasedOn)}</td>
              <td className="max-md:ml-auto max-md:before:content-['Ends:_']">
                {window.endsOn ? formatDay(window.endsOn) : 'Not announced'}
              </td>
              {hasExtended && (
                <td className="text-right max-md:w-full max-md:not-empty:before:content-['Extended:_'] md:text-left">
                  {window.extendedEndsOn && formatDay(window.extendedEndsOn)}
                </td>
              )}
              <td className="text-muted max-md:w-full max-md:text-xs max-md:before:content-['No_notes_for_'] max-md:empty:hidden">
                {listed(known.withoutNotes(known.ofMinor(version(window.minor))), 3)}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {others.length > 0 && (
        <Section title="Other minors">
          <ul className="flex flex-wrap gap-1.5">
            {others.map(({ minor }) => (
              <li key={minor}>
                <Link
                  href={paths.release(minor)}
                  className="card hover:bg-sunken block px-2.5 py-1 tabular-nums"
                >
                  {minor}
                </Link>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <p className="text-muted text-xs">
        Dates are from endoflife.date.{' '}
        {extended &&
          `Extended support needs ${extended.needs}, and its end is estimated as ${extended.months} months after the release. `}
        Confirm them with your provider before you depend on one.
      </p>
    </>
  );
}

'use client';

import { useMemo, useState, type ReactNode } from 'react';
import { SupportBadge, SupportBar, TimelineScale } from '@/components/catalog/support-timeline';
import { ExposureBadge, HealthBadge } from '@/components/findings/badges';
import { PlanProgress } from '@/components/plans/plan-progress';
import { nameOf } from '@/components/teams/person';
import { useTeam } from '@/components/teams/team-context';
import { Avatar } from '@/components/ui/avatar';
import { Checkbox } from '@/components/ui/inputs';
import { Link } from '@/components/ui/link';
import { Name } from '@/components/ui/name';
import { unpack, type Packed } from '@/components/ui/packed';
import { Table } from '@/components/ui/table';
import { TimeAgo } from '@/components/ui/time';
import { useHydrated } from '@/components/ui/use-hydrated';
import type { Cluster } from '@/lib/inventory/queries';
import type { FleetRow } from '@/lib/plans/fleet';
import type { PlanSummary } from '@/lib/plans/queries';
import type { Day } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import type { Person } from '@/lib/teams/members';
import { PlanManyBar, type ChoicesByDistribution } from './plan-many';

interface ListedCluster
  extends Pick<Cluster, 'id' | 'name' | 'version'>, Pick<FleetRow, 'support' | 'health' | 'advisories'> {
  /** Its distribution, environment and labels. */
  about: string;
  /** The last push of its collector, if that has gone quiet. */
  quietSince: string | null;
  plan: Pick<PlanSummary, 'id' | 'target' | 'settled' | 'total'> | null;
  owner: Person | null;
}

export interface FleetListing {
  rows: ListedCluster[];
  /** Every cluster that the filter matches and that has no plan, also beyond this page. */
  unplanned: Pick<Cluster, 'id' | 'distribution'>[];
  choices: ChoicesByDistribution;
}

/** The server draws what fills the first screen. */
const FIRST_ROWS = 12;

export function FleetTable({ listing, today }: { listing: Packed<FleetListing>; today: Day }): ReactNode {
  const { rows, unplanned, choices } = useMemo(() => unpack(listing), [listing]);
  const shown = useHydrated() ? rows : rows.slice(0, FIRST_ROWS);
  const { slug, canWork } = useTeam();
  const [ticked, setTicked] = useState(new Set<string>());
  const selected = unplanned.filter(({ id }) => ticked.has(id));
  const selectable = canWork && unplanned.length > 0;
  const hasOwners = rows.some(({ owner }) => owner);
  const tick = (id: string, on: boolean): void =>
    setTicked(new Set(on ? [...ticked, id] : [...ticked].filter((other) => other !== id)));
  const selectAll = (
    <Checkbox
      aria-label="Select every cluster that has no plan"
      className="block"
      checked={selected.length === unplanned.length}
      onChange={(event) => setTicked(new Set(event.target.checked ? unplanned.map(({ id }) => id) : []))}
    />
  );

  return (
    <>
      <Table
        className="max-lg:stacked"
        label="Clusters"
        columns={[
          ...(selectable ? [selectAll] : []),
          'Cluster',
          'Version',
          'Support',
          <div key="scale" className="max-xl:hidden">
            <TimelineScale today={today} />
          </div>,
          'Findings',
          'Plan',
          ...(hasOwners
            ? [
                <span key="member" title="The member who looks after the cluster">
                  Who
                </span>,
              ]
            : []),
        ]}
      >
        {shown.map(({ support, health, advisories, quietSince, plan, owner, ...cluster }) => (
          <tr key={cluster.id} className={selectable ? 'relative max-lg:pl-10!' : undefined}>
            {selectable && (
              <td className="top-3 left-3 w-0 pr-0! max-lg:absolute">
                {!plan && (
                  <Checkbox
                    aria-label={`Select ${cluster.name}`}
                    className="block"
                    checked={ticked.has(cluster.id)}
                    onChange={(event) => tick(cluster.id, event.target.checked)}
                  />
                )}
              </td>
            )}
            <th scope="row" className="min-w-0 font-normal max-lg:flex-1 max-lg:basis-2/3">
              <Link
                href={paths.cluster(slug, cluster.name)}
                className="hover:text-accent block font-medium lg:max-w-40 lg:min-w-28 xl:max-w-64"
              >
                <Name>{cluster.name}</Name>
                <span className="text-muted block truncate text-xs font-normal">{cluster.about}</span>
              </Link>
            </th>
            <td className="text-right tabular-nums max-lg:basis-1/4 max-lg:self-start lg:text-left">
              {cluster.version}
              {advisories.count > 0 && (
                <Link
                  href={`${paths.cluster(slug, cluster.name)}#exposed`}
                  className="block"
                  title={
                    advisories.patch ? `Patch to ${advisories.patch}` : 'No patch of its minor closes them'
                  }
                >
                  <ExposureBadge severity={advisories.worst}>
                    {counted(advisories.count, 'CVE')}
                    {advisories.patch && (
                      <span className="font-normal max-lg:hidden">→ {advisories.patch}</span>
                    )}
                  </ExposureBadge>
                </Link>
              )}
            </td>
            <td>
              <SupportBadge dates={support} today={today} />
            </td>
            <td className="w-full max-xl:p-0! max-xl:*:hidden max-lg:hidden">
              <SupportBar dates={support} today={today} />
            </td>
            <td className="whitespace-nowrap">
              <HealthBadge health={health} />
              {quietSince && (
                <Link href={paths.cluster(slug, cluster.name)} className="text-warning mt-0.5 block text-xs">
                  Collector quiet · <TimeAgo at={quietSince} />
                </Link>
              )}
            </td>
            <td className="whitespace-nowrap max-lg:w-full">
              {plan ? (
                <Link
                  href={paths.plan(slug, plan.id)}
                  className="group block gap-2 max-lg:flex max-lg:min-h-6 max-lg:items-center"
                >
                  <span className="group-hover:text-accent font-medium">To {plan.target}</span>
                  <PlanProgress progress={plan} label={`Plan of ${cluster.name}`} />
                </Link>
              ) : (
                <span className="text-muted items-baseline gap-2 max-lg:flex">
                  No plan
                  {canWork && unplanned.some(({ id }) => id === cluster.id) && (
                    <Link
                      href={paths.cluster(slug, cluster.name) + (health ? '#plan' : '')}
                      className="link block w-fit text-xs/6"
                    >
                      {health ? 'Plan the upgrade' : 'Start with a snapshot'}
                    </Link>
                  )}
                </span>
              )}
            </td>
            {hasOwners && (
              <td className="max-lg:hidden">
                {owner && (
                  <span
                    role="img"
                    aria-label={nameOf(owner)}
                    title={nameOf(owner)}
                    className={owner.left ? 'opacity-50' : undefined}
                  >
                    <Avatar name={owner.name} />
                  </span>
                )}
              </td>
            )}
          </tr>
        ))}
      </Table>
      {selected.length > 0 && (
        <PlanManyBar clusters={selected} choices={choices} onClear={() => setTicked(new Set())} />
      )}
    </>
  );
}

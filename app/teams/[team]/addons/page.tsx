import { Blocks, Download } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { queryOf, type PageInput } from '@/app/page-data';
import { Watched } from '@/components/activity/watched';
import { matrixListing } from '@/components/addons/listings';
import { MatrixView } from '@/components/addons/matrix';
import { OwnAddons } from '@/components/addons/own-addons';
import { FleetFilters } from '@/components/fleet/fleet-filters';
import { buttonClass } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { pack } from '@/components/ui/packed';
import { PageHeader } from '@/components/ui/page';
import { QueryStateProvider } from '@/components/ui/query-state';
import { requireScope } from '@/lib/auth/visitor';
import { ownAddonsOf } from '@/lib/inventory/own-addons/queries';
import { ownerNames } from '@/lib/inventory/owners/queries';
import { filterIn } from '@/lib/plans/fleet-filter';
import { matrixOf } from '@/lib/plans/matrix';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted, listed } from '@/lib/platform/wording';

export const metadata: Metadata = { title: 'Add-ons' };

export default async function AddonsPage(input: PageInput<'team'>): Promise<ReactNode> {
  const [{ team }, query] = await Promise.all([input.params, queryOf(input)]);
  const here = paths.addons(team);
  const scope = await requireScope(team, withQuery(here, query));
  const { only } = query;
  const filter = filterIn(query);
  const [matrix, own, owners] = await scope.read(
    async (tx) => [await matrixOf(tx, filter), await ownAddonsOf(tx), await ownerNames(tx)] as const,
  );
  const { clusters, addons, choices } = matrix;
  const unchecked = clusters.filter(({ evidence }) => evidence !== 'current').map(({ name }) => name);
  const drifting = addons.filter(({ versions }) => versions.length > 1).length;

  return (
    <Watched watch={{ on: 'fleet' }} asOf={scope.lastEventId}>
      <QueryStateProvider>
        <PageHeader
          title="Add-ons"
          trail={[
            { label: 'Fleet', href: paths.team(team) },
            ...(only ? [{ label: 'All add-ons', href: withQuery(here, filter) }] : []),
          ]}
          actions={
            <a className={buttonClass({})} href={withQuery(`${here}/export`, filter)} download>
              <Download /> Export CSV
            </a>
          }
        >
          {addons.length > 0 &&
            `${counted(addons.length, 'add-on')} on ${counted(clusters.length, 'cluster')}, ${drifting} in several versions. Moves are for each plan’s target, or else for the next minor.`}
        </PageHeader>
        <div className="space-y-6">
          <div className="space-y-4">
            <FleetFilters {...choices} owners={owners} />
            {unchecked.length > 0 && (
              <Notice tone="warning">
                <strong className="font-semibold">Not checked:</strong> {counted(unchecked.length, 'cluster')}{' '}
                with no snapshot of workloads, or an old one ({listed(unchecked, 5)}).
              </Notice>
            )}
            {addons.length === 0 && (
              <EmptyState icon={Blocks} title="No snapshot shows an add-on here">
                Add a snapshot on a cluster’s page, or try fewer filters.
              </EmptyState>
            )}
          </div>
          <MatrixView listing={pack(matrixListing(matrix, only))} filter={filter} />
          {!only && <OwnAddons addons={own} running={addons.map(({ product }) => product)} />}
        </div>
      </QueryStateProvider>
    </Watched>
  );
}

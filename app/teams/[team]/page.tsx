import { Blocks, Users, Waves } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { queryOf, type PageInput } from '@/app/page-data';
import { SyncNotice } from '@/components/catalog/sync-notice';
import { ExportMenu } from '@/components/exports/export-menu';
import { FirstCluster } from '@/components/fleet/first-cluster';
import { FleetConcerns } from '@/components/fleet/fleet-concerns';
import { FleetFilters } from '@/components/fleet/fleet-filters';
import { MyItems } from '@/components/fleet/my-items';
import { AddManyDialog } from '@/components/inventory/add-many-dialog';
import { AddClusterDialog } from '@/components/inventory/cluster-dialogs';
import { RolloutsUnderWay } from '@/components/rollouts/under-way';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader, Section } from '@/components/ui/page';
import { QueryStateProvider } from '@/components/ui/query-state';
import { Tabs } from '@/components/ui/tabs';
import { requireScope } from '@/lib/auth/visitor';
import { catalogReader } from '@/lib/catalog/memory';
import { syncStatus } from '@/lib/catalog/sync/queries';
import { ownerNames } from '@/lib/inventory/owners/queries';
import { fleetPageOf } from '@/lib/plans/fleet';
import { filterIn } from '@/lib/plans/fleet-filter';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { asTasks, rolloutsUnderWay } from '@/lib/rollouts/under-way';
import { BlockersView, CLUSTERS_PER_PAGE, ClustersView } from './fleet-views';
import { Watched } from '@/components/activity/watched';

export const metadata: Metadata = { title: 'Fleet' };

const MY_ITEMS_SHOWN = 3;
/** So few are quicker to plan one by one than to learn about rollouts for. */
const FEW_CLUSTERS = 3;
/** A smaller fleet is offered owners only in the settings. */
const MANY_CLUSTERS = 6;

export default async function FleetPage(input: PageInput<'team'>): Promise<ReactNode> {
  const [{ team }, query] = await Promise.all([input.params, queryOf(input)]);
  const home = paths.team(team);
  const scope = await requireScope(team, withQuery(home, query));
  const { concern } = query;
  const filter = { ...filterIn(query), concern };
  // Exports link back with their own filter, which says `archived`.
  const view = query.archived
    ? 'archived'
    : ['blockers', 'mine', 'archived'].find((one) => one === query.view);
  const inView = view === 'mine' ? {} : { ...filter, archived: view === 'archived' ? 'yes' : undefined };
  const first = Math.max(0, Math.trunc(Number(query.cursor)) || 0);
  const catalog = catalogReader();
  const count = view === 'mine' || view === 'blockers' ? 0 : CLUSTERS_PER_PAGE;
  const [{ matching, rows, concerns, all, myItems: assigned, owners, rollouts }, status] = await Promise.all([
    scope.read(async (tx) => ({
      ...(await fleetPageOf(tx, scope.userId, inView, { first, count })),
      owners: await ownerNames(tx),
      rollouts: await rolloutsUnderWay(tx),
    })),
    syncStatus(catalog),
  ]);
  const myItems = asTasks(assigned, rollouts);
  const hrefOf = (shown: string | undefined, cursor?: number): string =>
    withQuery(home, {
      ...filter,
      concern: shown ? null : concern,
      view: shown,
      cursor: cursor ? String(cursor) : null,
    });

  if (all.active + all.archived === 0) {
    return (
      <Watched watch={{ on: 'fleet' }} asOf={scope.lastEventId}>
        <PageHeader title="Fleet" />
        <SyncNotice status={status} className="mb-4" />
        <FirstCluster team={team} canWork={scope.can('work')} />
      </Watched>
    );
  }

  const tabs = [
    { view: undefined, label: 'Clusters' },
    { view: 'blockers', label: 'Blockers' },
    ...(myItems.length > MY_ITEMS_SHOWN || view === 'mine'
      ? [{ view: 'mine', label: `My items (${myItems.length})` }]
      : []),
    ...(all.archived > 0 || view === 'archived'
      ? [{ view: 'archived', label: `Archived (${all.archived})` }]
      : []),
  ];
  const page = {
    scope,
    catalog,
    matching,
    rows,
    first,
    hrefFrom: (cursor: number) => hrefOf(view, cursor),
  };
  return (
    <Watched watch={{ on: 'fleet' }} asOf={scope.lastEventId}>
      <QueryStateProvider>
        <PageHeader
          title="Fleet"
          actions={
            <>
              <ButtonLink
                data-command="Show the fleet's add-ons"
                href={withQuery(paths.addons(team), filterIn(query))}
              >
                <Blocks /> Add-ons
              </ButtonLink>
              {(all.active > FEW_CLUSTERS || rollouts.length > 0) && (
                <ButtonLink data-command="Show the rollouts" href={paths.rollouts(team)}>
                  <Waves /> Rollouts
                </ButtonLink>
              )}
              {(all.active >= MANY_CLUSTERS || owners.length > 0) && (
                <ButtonLink data-command="Show the workloads' owners" href={paths.owners(team)}>
                  <Users /> Owners
                </ButtonLink>
              )}
              <ExportMenu base={home} query={inView} team={team} hasSummary />
              {scope.can('work') && <AddManyDialog />}
              {scope.can('work') && <AddClusterDialog />}
            </>
          }
        >
          {counted(all.active, 'cluster')}, those nearest the end of support first
        </PageHeader>
        <div className="space-y-4">
          <SyncNotice status={status} />
          <RolloutsUnderWay {...{ rollouts, team }} />
          {myItems.length > 0 && view !== 'mine' && (
            <Section title="My items">
              <MyItems items={myItems.slice(0, MY_ITEMS_SHOWN)} team={team} />
            </Section>
          )}
          <Tabs
            label="Views of the fleet"
            tabs={tabs.map((tab) => ({
              label: tab.label,
              href: hrefOf(tab.view),
              current: tab.view === view,
            }))}
          />
          {view !== 'mine' && <FleetFilters {...all} owners={owners} />}
          {!view && all.active > 1 && (
            <FleetConcerns
              counts={concerns}
              chosen={concern}
              hrefOf={(one) => withQuery(home, { ...filter, concern: one })}
            />
          )}
          {view === 'mine' ? (
            <MyItems items={myItems} team={team} />
          ) : view === 'blockers' ? (
            <BlockersView scope={scope} matching={matching} />
          ) : (
            <ClustersView {...page} />
          )}
        </div>
      </QueryStateProvider>
    </Watched>
  );
}

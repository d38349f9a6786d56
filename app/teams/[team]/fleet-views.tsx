import { SearchX, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { Blockers } from '@/components/fleet/blockers';
import { FleetTable, type FleetListing } from '@/components/fleet/fleet-table';
import { frameOf } from '@/components/teams/frame';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { pack } from '@/components/ui/packed';
import { headlineOf } from '@/lib/catalog/entries/headline';
import { blockersAcross, isUnseen } from '@/lib/findings/across-fleet';
import { compareVersions, version } from '@/lib/kubernetes/version';
import type { FleetPage } from '@/lib/plans/fleet';
import { targetsFrom } from '@/lib/plans/queries';
import type { Transaction } from '@/lib/platform/database/types';
import { currentDay } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import { counted, listed } from '@/lib/platform/wording';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import type { TeamScope } from '@/lib/teams/scope';

interface Props extends Pick<FleetPage, 'matching' | 'rows'> {
  scope: TeamScope;
  catalog: Transaction;
  /** Where this page starts. */
  first: number;
  hrefFrom(first: number): string;
}

export const CLUSTERS_PER_PAGE = 40;

export async function ClustersView({
  scope,
  catalog,
  matching,
  rows,
  first,
  hrefFrom,
}: Props): Promise<ReactNode> {
  if (matching.length === 0) {
    return (
      <EmptyState
        icon={SearchX}
        title="No cluster matches"
        action={<ButtonLink href={paths.team(scope.slug)}>Show all clusters</ButtonLink>}
      >
        Try another name, or fewer filters.
      </EmptyState>
    );
  }
  const unplanned = matching
    .filter(({ planId, cluster }) => !planId && !cluster.archived)
    .map(({ cluster }) => cluster);
  const [oldest] = unplanned.map((cluster) => version(cluster.version)).sort(compareVersions);
  const distributions = [...new Set(unplanned.map((cluster) => cluster.distribution))];
  const choices = oldest
    ? await Promise.all(distributions.map(async (one) => [one, await targetsFrom(oldest, [one], catalog)]))
    : [];
  const { people } = await frameOf(scope);
  const listing = pack<FleetListing>({
    rows: rows.map(({ cluster, support, health, advisories, collector, plan }) => {
      const { id, name, distribution, environment, labels, ownerId } = cluster;
      return {
        id,
        name,
        version: cluster.version,
        about: [distribution !== 'generic' && DISTRIBUTIONS[distribution].label, environment, ...labels]
          .filter(Boolean)
          .join(' · '),
        support,
        health,
        advisories,
        quietSince: collector?.isQuiet ? collector.lastPushAt.toISOString() : null,
        plan: plan && { id: plan.id, target: plan.target, settled: plan.settled, total: plan.total },
        owner: people.optional(ownerId),
      };
    }),
    unplanned: unplanned.map(({ id, distribution }) => ({ id, distribution })),
    choices: Object.fromEntries(choices),
  });
  return (
    <div>
      <FleetTable listing={listing} today={currentDay()} />
      <Pages total={matching.length} first={first} hrefFrom={hrefFrom} />
    </div>
  );
}

export async function BlockersView({
  scope,
  matching,
}: Pick<Props, 'scope' | 'matching'>): Promise<ReactNode> {
  const clusters = matching.map(({ cluster }) => cluster);
  const blockers = await scope.read((tx) =>
    blockersAcross(
      tx,
      clusters.map(({ id }) => id),
    ),
  );
  const unchecked = matching.filter(({ health }) => isUnseen(health)).map(({ cluster }) => cluster.name);
  return (
    <>
      {unchecked.length > 0 && (
        <Notice tone="warning">
          <strong className="font-semibold">Not checked:</strong> {counted(unchecked.length, 'cluster')} with
          no snapshot, or an old one ({listed(unchecked, 5)}).
        </Notice>
      )}
      {blockers.length === 0 ? (
        <EmptyState icon={ShieldQuestion} title="No snapshot shows an open blocker">
          Each cluster’s page says what was checked, and what was not.
        </EmptyState>
      ) : (
        <div>
          <p className="text-muted mb-2">
            Up to the newest minor, whatever each plan’s target. Each cluster is shown with the hop that is
            blocked.
          </p>
          <Blockers
            listing={pack({
              blockers: blockers.map(({ summary, ...blocker }) => ({
                title: headlineOf({ title: null, text: summary }),
                ...blocker,
              })),
              names: clusters.map(({ name }) => name),
            })}
            team={scope.slug}
          />
        </div>
      )}
    </>
  );
}

function Pages({ total, first, hrefFrom }: { total: number } & Pick<Props, 'first' | 'hrefFrom'>): ReactNode {
  if (total <= CLUSTERS_PER_PAGE && first === 0) return null;
  const next = first + CLUSTERS_PER_PAGE;
  return (
    <nav aria-label="Pages" className="mt-3 flex items-center justify-end gap-2">
      <span className="text-muted">
        Clusters {Math.min(first + 1, total)} to {Math.min(next, total)} of {total}
      </span>
      {first > 0 && <ButtonLink href={hrefFrom(Math.max(0, first - CLUSTERS_PER_PAGE))}>Previous</ButtonLink>}
      {next < total && <ButtonLink href={hrefFrom(next)}>Next</ButtonLink>}
    </nav>
  );
}

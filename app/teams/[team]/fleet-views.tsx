import { SearchX, ShieldQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { Blockers } from '@/components/fleet/blockers';
import { FleetTable } from '@/components/fleet/fleet-table';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { blockersAcross, isUnseen } from '@/lib/findings/across-fleet';
import { compareVersions, version } from '@/lib/kubernetes/version';
import type { Fleet } from '@/lib/plans/fleet';
import { targetsFrom } from '@/lib/plans/queries';
import { currentDay } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import { counted, listed } from '@/lib/platform/wording';
import type { TeamScope } from '@/lib/teams/scope';

interface Props extends Pick<Fleet, 'matching' | 'rows'> {
  scope: TeamScope;
  /** Where this page starts. */
  first: number;
  hrefFrom(first: number): string;
}

export const CLUSTERS_PER_PAGE = 40;

export async function ClustersView({ scope, matching, rows, first, hrefFrom }: Props): Promise<ReactNode> {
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
    .filter(({ plan, cluster }) => !plan && !cluster.archived)
    .map(({ cluster }) => cluster);
  const [oldest] = unplanned.map((cluster) => version(cluster.version)).sort(compareVersions);
  const distributions = [...new Set(unplanned.map((cluster) => cluster.distribution))];
  const choices = oldest
    ? await Promise.all(distributions.map(async (one) => [one, await targetsFrom(oldest, [one])]))
    : [];
  return (
    <div>
      <FleetTable
        rows={rows}
        unplanned={unplanned.map(({ id, distribution }) => ({ id, distribution }))}
        choices={Object.fromEntries(choices)}
        today={currentDay()}
      />
      <Pages total={matching.length} first={first} hrefFrom={hrefFrom} />
    </div>
  );
}

export async function BlockersView({
  scope,
  matching,
}: Pick<Props, 'scope' | 'matching'>): Promise<ReactNode> {
  const blockers = await blockersAcross(
    scope,
    matching.map(({ cluster }) => cluster.id),
  );
  const blocked = matching
    .map(({ cluster }) => cluster)
    .filter(({ id }) => blockers.some(({ hops }) => id in hops));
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
          <Blockers blockers={blockers} clusters={blocked} team={scope.slug} />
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

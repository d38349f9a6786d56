import { supportWindows } from '@/lib/catalog/releases/queries';
import { windowOf } from '@/lib/catalog/releases/support';
import { CHECKED, healthFrom, isUnseen, type Checked, type Health } from '@/lib/findings/across-fleet';
import { exposureJudge, summaryOf, type ExposedSummary } from '@/lib/findings/exposed';
import { collectorsOf, type Collector } from '@/lib/inventory/collectors';
import { byName, CLUSTERS, type Cluster } from '@/lib/inventory/queries';
import { version } from '@/lib/kubernetes/version';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma } from '@/lib/platform/database/types';
import { currentDay, type Day } from '@/lib/platform/dates';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import type { SupportDates } from '@/lib/products/model';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { CONCERNS, type Concern } from './concerns';
import { choicesAmong, matcherOf, type Choices, type FleetFilter } from './fleet-filter';
import { itemsAssignedTo, summariesOf, type AssignedItem, type PlanSummary } from './queries';

export type { FleetFilter };

export interface FleetRow {
  cluster: Cluster;
  /** Of its minor, by its distribution's calendar. */
  support: SupportDates | null;
  /** Null: it has no snapshot. */
  health: Health | null;
  /** Half of its objects have been seen since then. */
  takenAt: string | null;
  advisories: ExposedSummary;
  collector: Collector | null;
  /** Its open plan. */
  planId: string | null;
}

export interface Fleet {
  /** Those that need attention first: by the end of standard support, then by blockers. */
  matching: FleetRow[];
  /** How many clusters have each, under the other filters. */
  concerns: Record<Concern, number>;
  /** What there is to filter by, whatever the filter. */
  all: Choices & { active: number; archived: number };
}

export interface FleetPage extends Fleet {
  /** The page of those that match, or all of them, with how far each plan is. */
  rows: (FleetRow & { plan: PlanSummary | null })[];
  myItems: AssignedItem[];
}

type Stored = [cluster: Cluster, checked: Checked | null, planId: string | null];

const HAS: Record<Concern, (row: FleetRow, today: Day) => boolean> = {
  blocked: ({ health }) => !!health?.blockers,
  exposed: ({ advisories }) => advisories.count > 0,
  unsupported: ({ support }, today) => !!support?.endsOn && support.endsOn < today,
  unchecked: ({ health }) => isUnseen(health),
  quiet: ({ collector }) => !!collector?.isQuiet,
  unplanned: ({ planId }) => !planId,
};

export function getFleet(scope: TeamScope, filter: FleetFilter = {}): Promise<FleetPage> {
  return scope.read((tx) => fleetPageOf(tx, scope.userId, filter));
}

export async function fleetPageOf(
  tx: TeamTransaction,
  userId: string,
  filter: FleetFilter,
  { first = 0, count = Infinity } = {},
): Promise<FleetPage> {
  const fleet = await fleetOf(tx, filter);
  const page = fleet.matching.slice(first, first + count);
  const planIds = page.flatMap(({ planId }) => planId ?? []);
  const plans = planIds.length > 0 ? await summariesOf(tx, { ids: planIds }) : [];
  const byId = new Map<string | null, PlanSummary>(plans.map((plan) => [plan.id, plan]));
  return {
    rows: page.map((row) => ({ plan: byId.get(row.planId) ?? null, ...row })),
    myItems: await itemsAssignedTo(tx, userId),
    ...fleet,
  };
}

export async function fleetOf(tx: TeamTransaction, filter: FleetFilter = {}): Promise<Fleet> {
  const stored = await aggregated<Stored>(
    tx,
    Prisma.sql`
    SELECT json_agg(json_build_array(
      cluster,
      (SELECT checked FROM ${CHECKED} WHERE "clusterId" = cluster.id),
      (SELECT id FROM "Plan" WHERE "clusterId" = cluster.id AND status = 'open')))
    FROM ${CLUSTERS}`,
  );
  const [judge, windows] = [await exposureJudge(tx), await supportWindows(tx)];
  const matches = await matcherOf(tx, filter);

  const [now, today] = [new Date(), currentDay()];
  const collectors = new Map((await collectorsOf(tx, now)).map((each) => [each.clusterId, each]));
  const found = stored
    .filter(([cluster]) => matches(cluster))
    .map(([cluster, checked, planId]) => ({
      cluster,
      support: windowOf(windows, DISTRIBUTIONS[cluster.distribution].calendar, version(cluster.version)),
      health: checked && healthFrom(checked, now),
      takenAt: checked?.takenAt ?? null,
      advisories: summaryOf(judge(cluster, checked?.nodes)),
      collector: collectors.get(cluster.id) ?? null,
      planId,
    }));
  const having = (concern: Concern): FleetRow[] => found.filter((row) => HAS[concern](row, today));
  const concerns = Object.keys(CONCERNS) as Concern[];
  const chosen = concerns.find((concern) => concern === filter.concern);
  // Unknown dates must not sink out of sight, so they sort as ending today.
  const endOf = ({ support }: FleetRow): string => support?.endsOn ?? today;
  const blockersOf = ({ health }: FleetRow): number => health?.blockers ?? 0;

  const active = stored.map(([cluster]) => cluster).filter(({ archived }) => !archived);
  return {
    matching: (chosen ? having(chosen) : found).sort(
      (a, b) =>
        Number(endOf(a) > endOf(b)) - Number(endOf(a) < endOf(b)) ||
        blockersOf(b) - blockersOf(a) ||
        byName(a.cluster, b.cluster),
    ),
    concerns: Object.fromEntries(concerns.map((one) => [one, having(one).length])) as Fleet['concerns'],
    all: {
      active: active.length,
      archived: stored.length - active.length,
      ...choicesAmong(active),
    },
  };
}

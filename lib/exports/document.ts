import pLimit from 'p-limit';
import type { SupportDates } from '@/lib/products/model';
import { entriesOfChanges } from '@/lib/catalog/entries/queries';
import { supportWindows } from '@/lib/catalog/releases/queries';
import { windowOf } from '@/lib/catalog/releases/support';
import { Decisions } from '@/lib/discussion/decisions';
import { commentedChanges } from '@/lib/discussion/threads';
import { exposedIn } from '@/lib/findings/exposed';
import { checkedClusters, type CheckedCluster } from '@/lib/findings/queries';
import type { ClusterFinding } from '@/lib/findings/model';
import { blockersAmong, isBefore, isUnresolved, verdictNow } from '@/lib/findings/verdict';
import { NO_SNAPSHOT } from '@/lib/findings/not-checked';
import type { Cluster } from '@/lib/inventory/queries';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import { version } from '@/lib/kubernetes/version';
import { CLUSTERS_PER_BATCH } from '@/lib/plans/batches';
import { fleetOf, type FleetFilter } from '@/lib/plans/fleet';
import type { HopView, PlanView } from '@/lib/plans/model';
import { isToDo } from '@/lib/plans/progress';
import { hopNamed } from '@/lib/plans/route';
import { viewPlan, viewPlans, type Part } from '@/lib/plans/view/plan';
import { ALL } from '@/lib/plans/view/rows';
import { Prisma } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { paths, withQuery } from '@/lib/platform/paths';
import { listed } from '@/lib/platform/wording';
import { People } from '@/lib/teams/members';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { BRIEF_EVIDENCE, commentOf, HopReader } from './hop';
import type { ExportDocument, ExportedCluster, ExportedGap } from './model';
import { hopTitle } from './sentences';

const FILTERS = [
  'q',
  'environment',
  'label',
  'distribution',
  'version',
  'owner',
  'concern',
  'archived',
] as const;
/** While Postgres reads one batch, Node works on the other. */
const BATCHES_AT_ONCE = 2;

interface Setting {
  slug: string;
  /** The installation's public address. */
  url: string;
  reader: HopReader;
  /** What breaks only beyond this version is left out. */
  upTo?: string;
}

/** A plan, or with `hop` only its hop to that version. */
export function planDocument(
  scope: TeamScope,
  planId: string,
  url: string,
  hop?: string,
): Promise<ExportDocument> {
  const setting = { slug: scope.slug, url, reader: new HopReader(false) };
  return scope.read(async (tx) => {
    const plan = await viewPlan(tx, planId);
    const only = hop ? requireHop(plan, hop) : null;
    const shown = only ? { ...plan, hops: [only], dropped: [] } : plan;
    return {
      subject: only ? 'hop' : 'plan',
      title: `Upgrade ${plan.cluster.name}: ${hopTitle(only ?? { from: plan.start, to: plan.target })}`,
      team: scope.name,
      url: url + withQuery(paths.plan(scope.slug, plan.id), { hop: only?.to }),
      exportedAt: new Date(),
      filter: {},
      clusters: await readClusters(tx, [plan.cluster], [shown], setting),
    };
  });
}

/** Every cluster that the fleet's page shows with this filter, each with its open plan. */
export async function fleetDocument(
  scope: TeamScope,
  url: string,
  given: FleetFilter,
  part: Partial<Part> = {},
): Promise<ExportDocument> {
  const filter = Object.fromEntries(FILTERS.flatMap((name) => (given[name] ? [[name, given[name]]] : [])));
  const setting = { slug: scope.slug, url, reader: new HopReader(true) };
  const [{ matching }, brief] = await scope.read(
    async (tx) => [await fleetOf(tx, filter), await briefPart(tx)] as const,
  );
  const clusters = await inBatches(scope, matching, async (tx, rows) => {
    const planIds = rows.flatMap(({ planId }) => planId ?? []);
    const plans = await viewPlans(tx, planIds, { ...brief, ...part });
    return readClusters(
      tx,
      rows.map(({ cluster }) => cluster),
      plans,
      setting,
    );
  });
  return {
    subject: 'fleet',
    title: `Fleet of ${scope.name}`,
    team: scope.name,
    url: url + withQuery(paths.team(scope.slug), filter),
    exportedAt: new Date(),
    filter,
    clusters,
  };
}

/** A transaction each: one for a large fleet would outlast its time limit. */
export async function inBatches<Row>(
  scope: TeamScope,
  rows: Row[],
  read: (tx: TeamTransaction, batch: Row[]) => Promise<ExportedCluster[]>,
): Promise<ExportedCluster[]> {
  const count = Math.ceil(rows.length / CLUSTERS_PER_BATCH);
  const size = Math.ceil(rows.length / count);
  const batches = Array.from({ length: count }, (_, index) => rows.slice(index * size, (index + 1) * size));
  const limit = pLimit(BATCHES_AT_ONCE);
  return (await Promise.all(batches.map((batch) => limit(() => scope.read((tx) => read(tx, batch)))))).flat();
}

/** What is off the short list is only counted, unless the team has said a word on it. */
export async function briefPart(tx: TeamTransaction): Promise<Part> {
  const changeIds = [...(await Decisions.of(tx)).changeIds, ...(await commentedChanges(tx))];
  const discussed = (await entriesOfChanges(tx, changeIds)).map(({ id }) => id);
  const lines = Prisma.sql`"leftOut" IS NULL OR "entryId" IN (SELECT unnest(${discussed}::text[]))`;
  return { lines, items: ALL, mostEvidence: BRIEF_EVIDENCE, isBrief: true };
}

/** `1.33` also names a hop to 1.33.4. */
function requireHop({ hops }: PlanView, to: string): HopView {
  const hop = hopNamed(hops, to);
  if (hop) return hop;
  const targets = listed(
    hops.map((one) => one.to),
    Infinity,
  );
  throw new Refusal('not-found', `This plan has no such hop. Its hops go to ${targets}.`);
}

export async function readClusters(
  tx: TeamTransaction,
  clusters: Cluster[],
  plans: PlanView[],
  { slug, url, reader, upTo }: Setting,
): Promise<ExportedCluster[]> {
  const [people, windows] = [await People.of(tx), await supportWindows(tx)];
  const checked = await checkedClusters(tx, clusters, people, BRIEF_EVIDENCE);
  const exposed = await exposedIn(
    tx,
    clusters.map(({ id }) => id),
  );

  return clusters.map((cluster, index) => {
    const { id, name, distribution, environment, labels } = cluster;
    const { findings = [], coverage = null } = checked[index] ?? {};
    const plan = plans.find((each) => each.cluster.id === id);
    const supportOf = (release: string): SupportDates | null =>
      windowOf(windows, DISTRIBUTIONS[distribution].calendar, version(release));
    const ahead = findings.filter(
      ({ hop, state }) =>
        hop && isBefore({ hop }, upTo ?? hop) && (isUnresolved({ state }) || state === 'dismissed'),
    );
    return {
      id,
      url: url + paths.cluster(slug, name),
      ...{ name, distribution, environment, labels, version: cluster.version },
      owner: people.optional(cluster.ownerId)?.name ?? null,
      support: supportOf(cluster.version),
      snapshot: coverage && snapshotOf(coverage, ahead, upTo),
      advisories: exposed(cluster).advisories,
      checked: coverage?.checked ?? [],
      notChecked: plan
        ? gapsOf(plan.hops.some(isToDo) ? plan.hops.filter(isToDo) : plan.hops)
        : (coverage?.notChecked ?? [NO_SNAPSHOT]).map((gap) => ({ ...gap, hops: [] })),
      findings: plan ? [] : ahead.map((finding) => reader.finding(finding)),
      plan: plan
        ? {
            id: plan.id,
            url: url + paths.plan(slug, plan.id),
            ...{ status: plan.status, from: plan.start, to: plan.target },
            support: supportOf(plan.target),
            progress: plan.progress,
            hops: plan.hops.map((hop) => reader.hop(hop)),
            dropped: plan.dropped.map(({ to, items }) => ({
              to,
              items: items.map((item) => reader.item(item, false)),
            })),
            comments: plan.comments.map(commentOf),
          }
        : null,
    };
  });
}

function snapshotOf(
  coverage: NonNullable<CheckedCluster['coverage']>,
  ahead: ClusterFinding[],
  upTo?: string,
): ExportedCluster['snapshot'] {
  const { takenAt, stale, verdict, to, blockers, unconfirmed, notChecked } = coverage;
  if (!upTo || isBefore({ hop: to }, upTo))
    return { takenAt, stale, verdict, checkedTo: to, blockers, unconfirmed };
  // Its blockers may all lie further on, and then they hide what the verdict would be without them.
  const otherwise = notChecked.length > 0 ? 'incomplete' : 'attention';
  const nearer = blockersAmong(ahead);
  const narrowed = verdictNow(verdict === 'blocked' ? otherwise : verdict, nearer, false);
  return { takenAt, stale, verdict: narrowed, checkedTo: upTo, ...nearer };
}

/** Most gaps are the cluster's, and so are in every hop. Each is said once. */
function gapsOf(hops: HopView[]): ExportedGap[] {
  const gaps = new Map<string, ExportedGap>();
  for (const { to, notChecked } of hops) {
    for (const { area, reason } of notChecked) {
      const gap = gaps.get(area + reason) ?? { area, reason, hops: [] };
      gaps.set(area + reason, gap);
      gap.hops.push(to);
    }
  }
  return [...gaps.values()].map((gap) => (gap.hops.length < hops.length ? gap : { ...gap, hops: [] }));
}

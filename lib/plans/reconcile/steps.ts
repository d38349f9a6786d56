import { knownReleases } from '@/lib/catalog/releases/known';
import { newestPatch } from '@/lib/kubernetes/range';
import { version } from '@/lib/kubernetes/version';
import { Prisma } from '@/lib/platform/database/types';
import type { Distribution } from '@/lib/products/distributions';
import { insertRows, type TeamTransaction } from '@/lib/teams/scope';
import type { HopContext } from '../playbooks/model';
import { needOf } from '../playbooks/proof';
import { teamStepsOf } from '../playbooks/queries';
import { STANDARD_STEPS, stepsFor } from '../playbooks/steps';
import { routeOf } from '../route';
import { reconcileProofs, type Provable } from './proofs';

/** The key of a finding's item that takes the place of a step, with its hazard. */
export const REPLACING_ITEM = new RegExp(
  `^finding:hazard/(${STANDARD_STEPS.flatMap(({ hazard }) => hazard ?? []).join('|')})(?:/|$)`,
);

interface OpenHop extends Omit<Provable, 'key' | 'need'> {
  originId: string;
  context: HopContext;
}

/**
 * Gives each open hop the steps of the team's playbook, ticked where snapshots prove them. A step that is done or skipped
 * keeps the words that it was ticked under, and one that no longer belongs is retired. True if it wrote.
 */
export async function reconcileSteps(
  tx: TeamTransaction,
  teamId: string,
  clusterIds?: string[],
): Promise<boolean> {
  const hops = await openHops(tx, clusterIds);
  if (hops.length === 0) return false;
  const hopIds = hops.map(({ hopId }) => hopId);
  const [team, hazards] = [await teamStepsOf(tx), await hazardsOn(tx, hopIds)];
  const steps = hops.flatMap((hop) =>
    stepsFor(hop.context, team)
      .filter(({ hidden, hazard }) => !hidden && !hazards.has(`${hop.planId} ${hazard}`))
      // The key names the hop, so that a step's thread is not that of its namesake in the next one.
      .map((step) => ({ hop, step, key: `step:${hop.originId}:${step.key}` })),
  );

  const rows = steps.map(({ hop: { hopId }, key, step }) => {
    const { phase, position, title, body, commands, source, pointOfNoReturn } = step;
    return { hopId, key, phase, position, title, body, details: { commands, source, pointOfNoReturn } };
  });
  // A row that meets a conflict is locked, which is a write, so those that are right are left out before.
  const written = await insertRows(
    tx,
    rows.length,
    Prisma.sql`
    INSERT INTO "Item" (id, "teamId", "hopId", kind, key, phase, position, title, body, details)
    SELECT gen_random_uuid(), ${teamId}, "hopId", 'step', key, words.phase, wanted.position, words.title, words.body, words.details
    FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) AS wanted ("hopId" text, key text, phase text, position int, title text, body text, details jsonb)
    LEFT JOIN "Item" i USING ("hopId", key), LATERAL (
      SELECT i.phase, i.title, i.body, i.details WHERE i.status IN ('done', 'skipped') UNION ALL
      SELECT wanted.phase, wanted.title, wanted.body, wanted.details WHERE i.id IS NULL OR i.status IN ('open', 'blocked')) AS words
    WHERE (i.phase, i.position, i.title, i.body, i.details) IS DISTINCT FROM (words.phase, wanted.position, words.title, words.body, words.details)
    ON CONFLICT ("teamId", "hopId", key) DO UPDATE SET (phase, position, title, body, details) =
      (excluded.phase, excluded.position, excluded.title, excluded.body, excluded.details)`,
  );
  const turned = await tx.$executeRaw`
    UPDATE "Item" SET "retiredAt" = CASE WHEN "retiredAt" IS NULL THEN now() END
    WHERE kind = 'step' AND "carriedFrom" IS NULL AND "hopId" = ANY(${hopIds})
      AND ("retiredAt" IS NULL) <> (key = ANY(${rows.map((row) => row.key)}))`;

  const provable = steps.flatMap(({ hop, key, step: { proof } }) => {
    const need = proof && needOf(proof, hop.context);
    return need ? { ...hop, key, need } : [];
  });
  return (await reconcileProofs(tx, teamId, provable)) || written + turned > 0;
}

async function openHops(tx: TeamTransaction, clusterIds?: string[]): Promise<OpenHop[]> {
  const plans = await tx.plan.findMany({
    where: { status: 'open', ...(clusterIds && { clusterId: { in: clusterIds } }) },
    include: {
      hops: { omit: { record: true } },
      cluster: {
        select: {
          name: true,
          context: true,
          distribution: true,
          version: true,
          environment: true,
          labels: true,
        },
      },
    },
  });
  if (plans.length === 0) return [];
  const { all } = await knownReleases(tx);
  return plans.flatMap(({ id: planId, clusterId, createdAt, hops, cluster }) => {
    const route = routeOf(hops, cluster.version, all);
    const current = route.find(({ closedAt }) => !closedAt);
    const start = new Date(Math.max(Number(createdAt), ...route.map(({ closedAt }) => Number(closedAt))));
    return route
      .filter((hop) => !hop.foundOn)
      .flatMap((hop, index) => {
        if (hop.closedAt) return [];
        const [from, target] = [version(hop.start), version(hop.target)];
        const context: HopContext = {
          cluster: cluster.name,
          context: cluster.context,
          distribution: cluster.distribution as Distribution,
          environment: cluster.environment,
          labels: cluster.labels,
          from,
          fromPatch: newestPatch({ ...from, patch: null }, all),
          to: target.patch === null ? target : hop.range.to,
          toPatch: hop.range.to,
          firstHop: index === 0,
        };
        const since = hop === current ? start : null;
        return { clusterId, planId, hopId: hop.id, originId: hop.originId ?? hop.id, since, context };
      });
  });
}

/** `plan hazard` for each item in these hops that takes a step's place. */
async function hazardsOn(tx: TeamTransaction, hopIds: string[]): Promise<Set<string>> {
  const rows = await tx.$queryRaw<{ planId: string; key: string }[]>`
    SELECT "planId", key FROM "Item" JOIN "Hop" h ON h.id = "hopId"
    WHERE h.id = ANY(${hopIds}) AND kind = 'finding' AND "retiredAt" IS NULL AND key ~ ${REPLACING_ITEM.source}`;
  return new Set(rows.map(({ planId, key }) => `${planId} ${REPLACING_ITEM.exec(key)?.[1]}`));
}

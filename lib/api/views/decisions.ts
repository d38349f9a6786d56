import * as z from 'zod';
import { changeIdOf } from '@/lib/catalog/entries/queries';
import { Decisions } from '@/lib/discussion/decisions';
import { answerField } from '@/lib/discussion/schema';
import { allClusters, requireCluster } from '@/lib/inventory/queries';
import type { Answer, Decision } from '@/lib/platform/database/types';
import { People } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';
import { count, named, optionalText, personShape, text } from '../shapes/common';
import { decisionInForceShape, inForceOf } from '../shapes/entries';

export const decisionShape = named(
  'Decision',
  z.object({
    entryId: text,
    cluster: optionalText.describe("The cluster's name. Null: for the whole team."),
    decision: answerField.nullable().describe('Null: there is none on this entry, or it was taken back.'),
    reason: optionalText,
    by: personShape.nullable(),
    at: z.date().nullable(),
    revision: count,
  }),
);

export const standingShape = named(
  'Standing',
  decisionShape.extend({
    inForce: decisionInForceShape
      .nullable()
      .describe(
        "The one that counts, which may be the team's or a backport's. In a conflict, `affects` wins.",
      ),
  }),
);

type View = z.input<typeof decisionShape>;

/** Those that were not taken back, newest first. */
export function decisionViews(
  scope: TeamScope,
  filter: { decision?: Answer; cluster?: string; entryIds?: string[] },
): Promise<View[]> {
  return scope.read(async (tx) => {
    const people = await People.of(tx);
    const names = new Map((await allClusters(tx)).map(({ id, name }) => [id, name]));
    const rows = await tx.decision.findMany({
      where: {
        answer: filter.decision ?? { not: null },
        ...(filter.cluster && { clusterId: (await requireCluster(tx, { name: filter.cluster })).id }),
        ...(filter.entryIds && { entryId: { in: filter.entryIds } }),
      },
      orderBy: [{ at: 'desc' }, { id: 'asc' }],
    });
    return rows.map((row) => viewOf(people, row.entryId, names.get(row.clusterId ?? ''), row));
  });
}

export function standingView(
  scope: TeamScope,
  entryId: string,
  name?: string | null,
): Promise<z.input<typeof standingShape>> {
  return scope.read(async (tx) => {
    const changeId = await changeIdOf(tx, entryId);
    const cluster = name ? await requireCluster(tx, { name }) : null;
    const people = await People.of(tx);
    const row = await tx.decision.findFirst({ where: { entryId, clusterId: cluster?.id ?? null } });
    const { decision } = (await Decisions.of(tx, [changeId])).standing(
      { id: entryId, changeId },
      cluster ?? {},
      people,
    );
    return { ...viewOf(people, entryId, cluster?.name, row), inForce: inForceOf(decision) };
  });
}

function viewOf(people: People, entryId: string, cluster: string | undefined, row: Decision | null): View {
  return {
    entryId,
    cluster: cluster ?? null,
    decision: row?.answer ?? null,
    reason: row?.reason ?? null,
    by: row && people.get(row.byId),
    at: row?.at ?? null,
    revision: row?.revision ?? 0,
  };
}

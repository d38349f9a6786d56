import { version, versionKey } from '@/lib/kubernetes/version';
import { Prisma } from '@/lib/platform/database/types';
import { recordEvents } from '@/lib/platform/events';
import type { FindingToPlace } from '@/lib/review/model';
import { updateLines } from '@/lib/review/store';
import { insertRows, type TeamTransaction } from '@/lib/teams/scope';
import { isOpen } from '../route';
import { reconcileSteps, REPLACING_ITEM } from './steps';
import { adjustmentsFor, phaseOf, type Adjustments, type Move, type Update } from './wanted';
import { loadHops, loadItems, routesOf, type Focus } from './work';

const LAST_POSITION = 2 ** 31 - 1;

export interface Reconciled {
  changed: boolean;
  /** The summaries of the findings whose ticks were taken back. */
  reopened: string[];
}

/** Places the open hops' lines, and brings their checklists in line with those. */
export async function reconcileChecklists(
  tx: TeamTransaction,
  teamId: string,
  { clusterIds, changeIds }: Focus,
): Promise<Reconciled> {
  const clusters = (await loadHops(tx, clusterIds)).filter((hops) => hops.some(isOpen));
  if (clusters.length === 0) return { changed: false, reopened: [] };
  const { reviews, changed } = await updateLines(tx, teamId, await routesOf(tx, clusters), changeIds);
  const items = await loadItems(tx, clusters.flat(), changeIds);

  const each = reviews.map((review, index) =>
    adjustmentsFor(review, clusters[index]?.filter(isOpen) ?? [], items.get(review.route.clusterId) ?? []),
  );
  const [additions, moves, updates] = [
    each.flatMap((one) => one.additions),
    each.flatMap((one) => one.moves),
    each.flatMap((one) => one.updates),
  ];
  await moveItems(tx, moves);
  await addItems(tx, teamId, additions);
  await updateItems(tx, teamId, updates);
  const replacing = [
    ...additions.flatMap(({ hop, finding }) =>
      REPLACING_ITEM.test(`finding:${finding?.key}`) ? hop.clusterId : [],
    ),
    ...updates.flatMap(({ hop, item }) => (REPLACING_ITEM.test(item.key) ? hop.clusterId : [])),
  ];
  if (replacing.length > 0) await reconcileSteps(tx, teamId, replacing);

  const revoked = new Set(updates.flatMap(({ item, tick }) => (tick === 'revoke' ? item.findingId : [])));
  return {
    changed: changed || additions.length + moves.length + updates.length > 0,
    reopened: reviews.flatMap(({ findings }) =>
      findings.flatMap(({ id, summary }) => (revoked.has(id) ? summary : [])),
    ),
  };
}

/** An add-on's move comes last in its phase, after what its notes ask for or after the playbook's steps. */
function positionOf({ move, blocks }: FindingToPlace): number {
  return move ? LAST_POSITION : blocks ? -2 : -1;
}

async function addItems(
  tx: TeamTransaction,
  teamId: string,
  additions: Adjustments['additions'],
): Promise<void> {
  if (additions.length === 0) return;
  const rows = additions.map(
    ({ hop, line: { entryId, findingId, carriedFrom }, finding, entry, key, title }) => ({
      ...{ hopId: hop.id, key, title, entryId, findingId, carriedFrom },
      kind: finding ? 'finding' : 'entry',
      phase: phaseOf(finding),
      details: { movesTo: finding?.move?.to },
      position: finding ? positionOf(finding) : versionKey(version(entry?.release ?? hop.target)),
    }),
  );
  await insertRows(
    tx,
    rows.length,
    Prisma.sql`
    INSERT INTO "Item" (id, "teamId", "hopId", kind, key, "entryId", "findingId", phase, position, title, details, "carriedFrom")
    SELECT gen_random_uuid(), ${teamId}, "hopId", kind, key, "entryId", "findingId", phase, position, title, details, "carriedFrom"
    FROM jsonb_populate_recordset(NULL::"Item", ${JSON.stringify(rows)}::jsonb)
    ON CONFLICT ("teamId", "hopId", key) DO UPDATE SET
      (kind, title, details, "findingId", "handedOn", "retiredAt") = (excluded.kind, excluded.title, excluded.details, excluded."findingId", NULL, NULL)`,
  );
}

/** A closed hop keeps its own copy, as it was. A hop that had the item before gets what has been done to it since. */
async function moveItems(tx: TeamTransaction, moves: Move[]): Promise<void> {
  if (moves.length === 0) return;
  const rows = JSON.stringify(
    moves.map(({ item, to, from }) => ({ id: item.id, hopId: to.id, from, isShown: !!item.hop.closedAt })),
  );
  await tx.$executeRaw`
    INSERT INTO "Item" AS old (id, "teamId", "hopId", kind, key, "entryId", "findingId", position, title, body, details, status,
      "statusReason", "statusById", "statusAt", "revokedTick", resolution, "assigneeId", due, revision, "retiredAt", "originId", phase, "carriedFrom")
    SELECT gen_random_uuid(), "teamId", move."hopId", kind, key, "entryId", "findingId", position, title, body, details, status,
      "statusReason", "statusById", "statusAt", "revokedTick", resolution, "assigneeId", due, revision, "retiredAt", coalesce("originId", id),
      CASE WHEN move.from IS NULL THEN phase ELSE 'carried' END, coalesce("carriedFrom", move.from)
    FROM jsonb_to_recordset(${rows}::jsonb) AS move (id text, "hopId" text, "from" text) JOIN "Item" USING (id)
    ON CONFLICT ("teamId", "hopId", key) DO UPDATE SET
      (kind, "findingId", title, body, details, status, "statusReason", "statusById", "statusAt", "revokedTick", resolution, "assigneeId", due, revision, "retiredAt", "handedOn") =
      (excluded.kind, excluded."findingId", excluded.title, excluded.body, excluded.details, excluded.status, excluded."statusReason", excluded."statusById", excluded."statusAt",
       excluded."revokedTick", excluded.resolution, excluded."assigneeId", excluded.due, excluded.revision, excluded."retiredAt", NULL)
    WHERE old."handedOn" IS NOT NULL OR old.revision = 1`;
  await tx.$executeRaw`
    UPDATE "Item" i SET "handedOn" = CASE WHEN "isShown" THEN 'copied' ELSE 'moved' END,
                        "retiredAt" = CASE WHEN "isShown" THEN "retiredAt" ELSE now() END
    FROM jsonb_to_recordset(${rows}::jsonb) AS move (id text, "isShown" boolean) WHERE i.id = move.id`;
}

async function updateItems(tx: TeamTransaction, teamId: string, updates: Update[]): Promise<void> {
  if (updates.length === 0) return;
  const wanted = updates.map(
    ({ item, hop, title, movesTo, phase, retired, resolution, findingId }, index) => ({
      index,
      hopId: hop.id,
      key: item.key,
      title,
      details: { movesTo: movesTo ?? undefined },
      phase,
      retired,
      resolution,
      findingId,
    }),
  );
  const rows = await tx.$queryRaw<{ index: number; id: string }[]>`
    UPDATE "Item" i SET title = wanted.title, details = wanted.details, phase = CASE WHEN i.phase = 'carried' THEN i.phase ELSE wanted.phase END,
      "retiredAt" = CASE WHEN retired THEN coalesce("retiredAt", now()) END, resolution = wanted.resolution,
      "findingId" = wanted."findingId", kind = CASE WHEN wanted."findingId" IS NULL THEN 'entry' ELSE 'finding' END::"ItemKind",
      "entryId" = coalesce(i."entryId", (SELECT "entryId" FROM "Finding" WHERE id = i."findingId"))
    FROM jsonb_to_recordset(${JSON.stringify(wanted)}::jsonb) AS wanted (index int, "hopId" text, key text, title text, details jsonb, phase text, retired boolean, resolution text, "findingId" text)
    WHERE i."hopId" = wanted."hopId" AND i.key = wanted.key RETURNING index, id`;
  const those = (isChosen: (update: Update) => boolean): { planId: string; itemId: string }[] =>
    rows.flatMap(({ index, id }) => {
      const update = updates[index];
      return update && isChosen(update) ? { planId: update.hop.planId, itemId: id } : [];
    });

  const [revoked, restored] = [
    those(({ tick }) => tick === 'revoke'),
    those(({ tick }) => tick === 'restore'),
  ];
  if (revoked.length > 0) {
    await tx.$executeRaw`
      UPDATE "Item" SET "revokedTick" = jsonb_build_object('byId', "statusById", 'at', "statusAt", 'reason', "statusReason"),
        status = 'open', "statusReason" = 'A later snapshot still shows it.', "statusById" = NULL, "statusAt" = ${new Date()}, revision = revision + 1
      WHERE id = ANY(${revoked.map(({ itemId }) => itemId)})`;
  }
  const outgrown = those(({ tick }) => tick === 'outgrown');
  if (outgrown.length > 0) {
    await tx.$executeRaw`
      UPDATE "Item" SET status = 'open', "statusReason" = 'It was ticked for a lower version.', "statusById" = NULL,
        "statusAt" = ${new Date()}, "revokedTick" = NULL, revision = revision + 1
      WHERE id = ANY(${outgrown.map(({ itemId }) => itemId)})`;
  }
  if (restored.length > 0) {
    await tx.$executeRaw`
      UPDATE "Item" SET status = 'done', "statusReason" = "revokedTick"->>'reason', "statusById" = "revokedTick"->>'byId',
        "statusAt" = ("revokedTick"->>'at')::timestamptz, "revokedTick" = NULL, revision = revision + 1
      WHERE id = ANY(${restored.map(({ itemId }) => itemId)})`;
  }

  const pilotage = { teamId, userId: null };
  const isBack = ({ item, resolution, retired, tick }: Update): boolean =>
    tick === 'revoke' || (item.resolution === 'fixed' && !resolution && !retired);
  await recordEvents(
    tx,
    pilotage,
    'item.fixed',
    those(({ item, resolution }) => resolution === 'fixed' && item.resolution !== 'fixed'),
  );
  const back = those(isBack);
  if (back.length === 0) return;
  await recordEvents(tx, pilotage, 'item.reopened', back);
  await tx.$executeRaw`
    UPDATE "Item" SET "statusReason" = 'A snapshot shows it, and none shows it fixed since.', "statusById" = NULL, "statusAt" = ${new Date()}
    WHERE id = ANY(${back.map(({ itemId }) => itemId)}) AND status = 'open' AND "revokedTick" IS NULL`;
}

import { readdirSync } from 'node:fs';
import path from 'node:path';
import { validRange } from 'semver';
import { expect, onTestFinished, test } from 'vitest';
import { installBuiltIns } from '@/lib/catalog/built-in/install';
import { storedAddons } from '@/lib/catalog/entries/for-checks';
import { getReport } from '@/lib/findings/cluster-report';
import { rebuildMarkedClusters } from '@/lib/plans/rebuild';
import { reconcileClusters } from '@/lib/plans/reconcile/reconcile';
import { getPlan } from '@/lib/plans/view/plan';
import { connectDatabase, database, disconnectDatabase } from '@/lib/platform/database/client';
import { migrate } from '@/lib/platform/database/migrate';
import { TeamScope } from '@/lib/teams/scope';
import { newDatabase } from '@/lib/testing/database';
import { query } from '@/lib/testing/external-postgres';
import { hasRealMirror, realReleases } from '@/lib/testing/mirror';
import { checkBackup, restoreBackup } from './restore';

const BACKUPS = ['lib/backup/fixtures', ...(hasRealMirror ? [realReleases] : [])].flatMap((folder) =>
  readdirSync(folder).map((name) => ({ name, file: path.join(folder, name) })),
);

/** What people did, in the columns that every release has. */
const WORK = {
  Cluster: 'id, name, version, distribution, labels, "ownerId", "archivedAt"',
  Snapshot: 'id, facts, "takenById", "takenAt"',
  Comment: 'id, body, "authorId", "entryId", "planId", "itemId", "deletedAt"',
  Decision: 'id, "entryId", "clusterId", answer, reason, "byId", at',
  Dismissal: 'id, "findingId", objects, reason, "byId", "liftedAt"',
  Plan: 'id, "clusterId", status',
  Hop: 'id, target, reached, "signedOffById", "signedOffAt", "signOffNote", "signedOffWith"',
  Item: 'id, "hopId", status, "statusReason", "statusById", "assigneeId", due',
  TeamStep: 'id, title, body',
};

async function workIn(url: string) {
  const tables = Object.entries(WORK).map(async ([table, columns]) => [
    table,
    await query(url, `SELECT ${columns} FROM "${table}"`),
  ]);
  return Object.fromEntries(await Promise.all(tables));
}

async function ownersTeam() {
  const { userId } = await database().member.findFirstOrThrow({ where: { role: 'owner' } });
  return (await TeamScope.allOf(userId))[0]!;
}

test.for(BACKUPS)('$name opens with all its work', { timeout: 300_000 }, async ({ file }) => {
  const backup = await checkBackup(file, 'prisma/migrations');
  const url = await newDatabase();
  await restoreBackup(url, { ...backup, later: [] });
  const before = await workIn(url);
  const workedOn = await query(
    url,
    `SELECT id FROM "Item" WHERE revision > 1 OR kind = 'custom' OR id IN (SELECT "itemId" FROM "Comment")`,
  );
  const findings = await query(url, 'SELECT id, closure, dismissed FROM "Finding" WHERE blocker');
  const tokens = await query(url, `SELECT id, to_jsonb(t) AS token FROM "ApiToken" t ORDER BY id`);

  await migrate(url, 'prisma/migrations');
  connectDatabase(url);
  onTestFinished(disconnectDatabase);
  const checkIds = () => query(url, 'SELECT id, "checkId" FROM "Finding"');
  const migrated = await checkIds();
  await installBuiltIns();
  await rebuildMarkedClusters();
  expect(await checkIds()).toEqual(expect.arrayContaining(migrated));
  const cycles = Object.values(await storedAddons(database())).flatMap(({ cycles = [] }) => cycles);
  expect(cycles.filter(({ kubernetes }) => kubernetes && !validRange(kubernetes))).toEqual([]);
  const after = await workIn(url);
  for (const table of Object.keys(WORK))
    expect(after[table], table).toEqual(expect.arrayContaining(before[table]));
  expect(await query(url, 'SELECT id, closure, dismissed FROM "Finding"')).toEqual(
    expect.arrayContaining(findings),
  );

  expect(await query(url, 'SELECT id, access FROM "ApiToken" ORDER BY id')).toEqual(
    tokens.map(({ id, token }) => ({
      id,
      access: token.access ?? (token.readOnly ? 'read-only' : 'read-write'),
    })),
  );

  const team = await ownersTeam();
  const plans = await Promise.all(before.Plan.map(({ id }: { id: string }) => getPlan(team, id)));
  const hops = plans.flatMap((plan) => plan.hops);
  expect(hops.filter(({ signOff }) => signOff)).not.toEqual([]);
  expect(hops.filter(({ lines }) => lines.length === 0)).toEqual([]);
  const shown = [
    ...hops.flatMap((hop) => [...hop.items, ...hop.retired]),
    ...plans.flatMap((plan) => plan.dropped).flatMap((hop) => hop.items),
  ];
  expect(shown.flatMap(({ id, originId }) => [{ id }, { id: originId }])).toEqual(
    expect.arrayContaining(workedOn),
  );

  for (const { name } of before.Cluster) {
    const { snapshots, coverage } = await getReport(team, name);
    expect(coverage === null).toBe(snapshots.length === 0);
  }
  const clusterIds = before.Cluster.map(({ id }: { id: string }) => id);
  expect(await team.write('work', (tx) => reconcileClusters(tx, team.teamId, clusterIds))).toMatchObject({
    changed: false,
  });
});

test("work on add-ons' findings goes on with their moves", { timeout: 300_000 }, async () => {
  const url = await newDatabase();
  await restoreBackup(url, await checkBackup('lib/backup/fixtures/0.1.0-addons.backup', 'prisma/migrations'));
  connectDatabase(url);
  onTestFinished(disconnectDatabase);
  await installBuiltIns();
  await rebuildMarkedClusters();
  const team = await ownersTeam();

  const { cluster, findings } = await getReport(team, 'addons');
  expect(findings.filter(({ state }) => state === 'dismissed')).toMatchObject([
    {
      key: 'addon/keda/kubernetes',
      move: { from: '2.14.0' },
      dismissal: { reason: 'KEDA is being removed.' },
    },
    { key: 'addon/istio/end-of-life' },
  ]);
  const { id } = await database().plan.findFirstOrThrow({ where: { clusterId: cluster.id } });
  const assigned = (await getPlan(team, id)).hops.flatMap(({ to, items }) =>
    items
      .filter(({ assignee }) => assignee)
      .map(({ finding, status, comments }) => [to, finding?.move?.product, status, comments.length]),
  );
  expect(assigned.sort()).toEqual([
    ['1.31', 'ingress-nginx', 'open', 1],
    ['1.31', 'istio', 'open', 1],
    ['1.31', 'kyverno', 'done', 1],
    // That release took cert-manager 1.17 to end at 1.32.
    ['1.34', 'cert-manager', 'open', 1],
  ]);
});

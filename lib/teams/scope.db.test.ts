import { describe, expect, test } from 'vitest';
import { addCluster } from '@/lib/inventory/commands';
import { database } from '@/lib/platform/database/client';
import { freshDatabase } from '@/lib/testing/database';
import { newPlan, only } from '@/lib/testing/plans';
import { newMember, newTeam } from '@/lib/testing/teams';
import { TeamScope } from './scope';

freshDatabase();

const prod = { name: 'prod', version: '1.31.0', distribution: 'eks' } as const;
const row = { ...prod, statedVersion: prod.version, statedDistribution: prod.distribution };

describe('every team table', () => {
  const unguarded = () => database().$queryRaw`
    SELECT relname::text FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attname = 'teamId'
    WHERE relkind = 'r' AND NOT (
      relrowsecurity AND ARRAY(SELECT qual || coalesce(with_check, '') FROM pg_policies WHERE tablename = relname)
        = ARRAY[$$("teamId" = ( SELECT current_setting('app.team'::text, true) AS current_setting))$$]
    )`;

  test('has the team policy and no other', async () => {
    expect(await unguarded()).toEqual([]);
  });

  test('would be noticed without one', async () => {
    await database().$executeRaw`CREATE TABLE "Forgotten" ("teamId" text)`;
    expect(await unguarded()).toEqual([{ relname: 'Forgotten' }]);
    await database().$executeRaw`DROP TABLE "Forgotten"`;
  });

  test('is referred to together with its team', async () => {
    const loose = await database().$queryRaw`
      SELECT conname::text FROM pg_constraint JOIN pg_attribute ON attrelid = confrelid AND attname = 'teamId'
      WHERE contype = 'f' AND attnum <> ALL(confkey)`;
    expect(loose).toEqual([]);
  });

  test("is closed to deletion by a team's code, if it holds anybody's work", async () => {
    const deletable = await database().$queryRaw`
      SELECT relname::text FROM pg_class
      WHERE relkind = 'r' AND has_table_privilege('pilotage_team', oid, 'DELETE, TRUNCATE') ORDER BY 1`;
    expect(deletable).toEqual(
      ['Delivery', 'Destination', 'Holding', 'Inventory', 'Line', 'Sender', 'Share', 'Snapshot'].map(
        (relname) => ({ relname }),
      ),
    );
  });
});

test('a query that forgot its filter sees and changes only its own team', async () => {
  const [ours, theirs] = [await newTeam(), await newTeam()];
  await addCluster(theirs, prod);

  expect(await ours.read((tx) => tx.cluster.findMany())).toEqual([]);
  expect(await ours.write('work', (tx) => tx.cluster.updateMany({ data: { name: 'taken' } }))).toEqual({
    count: 0,
  });
  expect(await ours.read((tx) => tx.user.findMany({ select: { id: true } }))).toEqual([{ id: ours.userId }]);
  expect(await theirs.read((tx) => tx.cluster.findMany())).toMatchObject([{ name: 'prod' }]);
});

test("a row can't be written into another team, or point into one", async () => {
  const [ours, theirs] = [await newTeam(), await newTeam()];
  const cluster = await addCluster(theirs, prod);

  await expect(
    ours.write('work', (tx) => tx.cluster.create({ data: { ...row, name: 'x', teamId: theirs.teamId } })),
  ).rejects.toThrow(/row-level security/);
  const plan = { teamId: ours.teamId, clusterId: cluster.id, start: '1.31', createdById: ours.userId };
  await expect(ours.write('work', (tx) => tx.plan.create({ data: plan }))).rejects.toThrow(/Foreign key/);

  const { view } = await newPlan(theirs, '1.32', { name: 'planned' });
  const line = {
    teamId: ours.teamId,
    hopId: only((await view()).hops).id,
    key: 'x',
    rank: 0,
    decided: false,
  };
  await expect(ours.write('work', (tx) => tx.line.create({ data: line }))).rejects.toThrow(/Foreign key/);
});

test("team code can't read password hashes, rewrite history, or write while reading", async () => {
  const team = await newTeam();
  await expect(team.read((tx) => tx.user.findMany())).rejects.toThrow(/permission denied/);
  await expect(team.write('work', (tx) => tx.event.updateMany({ data: { kind: 'x' } }))).rejects.toThrow(
    /permission denied/,
  );
  await expect(
    team.read((tx) => tx.cluster.create({ data: { ...row, teamId: team.teamId } })),
  ).rejects.toThrow(/read-only/);
});

test("another team's scope is as absent as one that never existed", async () => {
  const [ours, theirs] = [await newTeam(), await newTeam()];
  expect(await TeamScope.open(ours.userId, theirs.slug)).toBeNull();
  expect(await TeamScope.open(ours.userId, 'no-such-team')).toBeNull();
});

test('a viewer reads and does not write', async () => {
  const viewer = await newMember(await newTeam(), 'viewer');
  await expect(addCluster(viewer, prod)).rejects.toMatchObject({ code: 'forbidden' });
  expect(await viewer.read((tx) => tx.cluster.count())).toBe(0);
});

test("leaves connections free for reading while a team's writes wait their turn", async () => {
  const team = await newTeam();
  let finish!: () => void;
  const held = new Promise<void>((resolve) => (finish = resolve));
  const writes = Array.from({ length: 30 }, () => team.write('work', () => held));
  expect(await team.read((tx) => tx.member.count())).toBe(1);
  finish();
  await Promise.all(writes);
});

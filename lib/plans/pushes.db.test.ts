import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { getReport } from '@/lib/findings/cluster-report';
import { rebuildInventory } from '@/lib/findings/snapshots';
import { REMOVABLE, tidySnapshots } from '@/lib/findings/tidy';
import { collectorsOf, forgetCollector } from '@/lib/inventory/collectors';
import { inventoryOf } from '@/lib/inventory/inventories';
import { readSnapshot } from '@/lib/inventory/snapshot/read';
import type { TeamScope } from '@/lib/teams/scope';
import { list, live } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import { flowSchema, loadBuiltIns, newPlan, show } from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { changeCluster } from './clusters';
import { getFleet } from './fleet';
import { changeItem } from './items';
import { removeSnapshot, takeSnapshot } from './snapshots';

freshDatabase();
beforeAll(async () => {
  await loadBuiltIns();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1000 });
}, 60_000);
afterAll(() => void vi.useRealTimers());

let team: TeamScope;
let planned: Awaited<ReturnType<typeof newPlan>>;
let clusterId: string;
let counter = 0;
beforeEach(async () => {
  team = await newTeam();
  planned = await newPlan(team);
  clusterId = planned.cluster.id;
});

const wait = (hours: number) => vi.setSystemTime(Date.now() + hours * 3_600_000);
const report = () => getReport(team, 'prod');
const events = () => team.read((tx) => tx.event.count());
const stored = () => team.read((tx) => tx.snapshot.count());

const CALL =
  'apiserver_requested_deprecated_apis{group="resource.k8s.io",removed_release="1.35",resource="deviceclasses",version="v1beta9"} 1\n';

/** Each time, the node, the pod, the resource versions and the counters are new. */
function push({
  objects = [flowSchema('a')] as object[],
  hours = 1,
  metrics = '',
  by = team.throughToken('push-only'),
  everyMinutes = undefined as number | undefined,
} = {}) {
  wait(hours);
  const metadata = { resourceVersion: String(++counter) };
  const dump = list(
    live('v1', `Node/n-${counter}`, { metadata, status: { nodeInfo: { kubeletVersion: 'v1.31.1' } } }),
    live('v1', `Pod/web/run-${counter}`, { metadata, spec: { containers: [{ name: 'a', image: 'a:1' }] } }),
    ...objects,
  );
  const snapshot = readSnapshot(
    [
      { name: 'cluster.json', bytes: Buffer.from(JSON.stringify(dump)) },
      {
        name: 'metrics.txt',
        bytes: Buffer.from(`apiserver_request_total{code="200"} ${counter}\n${metrics}`),
      },
    ],
    { complete: true },
  );
  return takeSnapshot(
    by,
    clusterId,
    { ...snapshot, collectedAt: new Date().toISOString() },
    { everyMinutes },
  );
}

async function pushes(times: number, options: Parameters<typeof push>[0] = {}) {
  for (let round = 0; round < times; round++) await push(options);
}

async function expectTidy() {
  await tidySnapshots(team.teamId, clusterId);
  await team.write('work', async (tx) => {
    const before = await inventoryOf(tx, clusterId);
    expect((await rebuildInventory(tx, team.teamId, clusterId)).inventory).toEqual(before);
  });
}

describe('pushes with no news', () => {
  it('renew the evidence, add no line or event, and push no snapshot out', async () => {
    const upload = await show(team, clusterId, [flowSchema('old')]);
    const first = await push();
    const before = await events();
    await pushes(REMOVABLE + 12);
    await expectTidy();

    const { snapshots, folded, findings } = await report();
    expect(snapshots).toMatchObject([{ id: first.id, unchangedUntil: new Date() }, { id: upload.id }]);
    expect([folded, await events(), await stored()]).toEqual([null, before, 4]);
    expect(findings.find(({ blocks }) => blocks)?.evidence).toMatchObject([
      { lastSeenAt: new Date().toISOString() },
    ]);
  });

  it('end with a new finding, a further object of one, a fix or a tick that is taken back', async () => {
    const isNews = async (...objects: object[]) => !(await push({ objects })).unchanged;
    const [a, b, clean] = [flowSchema('a'), flowSchema('b'), flowSchema('a', 'v1')];
    expect([await isNews(clean), await isNews(clean), await isNews(a)]).toEqual([true, false, true]);
    expect([await isNews(a, b), await isNews(a, b)]).toEqual([true, false]);
    const item = (await planned.hop('1.32')).items.find(({ finding }) => finding?.blocks);
    await changeItem(team, { itemId: item!.id, status: 'done' });
    expect([await isNews(a, b), await isNews(clean), await isNews(clean)]).toEqual([true, true, false]);
    expect(await team.read((tx) => tx.event.count({ where: { kind: 'snapshot.taken' } }))).toBe(5);
  });

  it('count as days of scrapes, also once they are thinned', async () => {
    const caller = async () => (await report()).findings.find(({ name }) => name.endsWith('/deviceclasses'));
    await push({ metrics: CALL });
    for (let round = 0; round < 6; round++) await push({ metrics: round % 2 ? CALL : '' });
    await pushes(6, { hours: 24 });
    await expectTidy();
    expect([(await caller())?.state, (await report()).snapshots.length]).toEqual(['open', 1]);
    expect(await stored()).toBe(5);
    expect((await push({ hours: 24 })).lapsed).toHaveLength(1);
    await expectTidy();
  });

  it("go with the push that they repeat, and not with a person's upload between them", async () => {
    const clean = await push({ objects: [flowSchema('a', 'v1')] });
    const broken = await push();
    const upload = await show(team, clusterId, [flowSchema('a')]);
    await pushes(2);
    await removeSnapshot(team, clusterId, upload.id);
    expect((await report()).snapshots).toMatchObject([{ unchangedUntil: new Date() }, { id: clean.id }]);
    await removeSnapshot(team, clusterId, broken.id);
    expect([(await report()).coverage?.blockers, await stored()]).toEqual([0, 1]);
  });

  it('may be undated dumps, if the token can only push', async () => {
    for (let round = 1; round < 9; round++) {
      wait(1);
      const namespace = live('v1', 'Namespace/web', { metadata: { resourceVersion: String(round) } });
      await show(team.throughToken('push-only'), clusterId, [namespace]);
    }
    await tidySnapshots(team.teamId, clusterId);
    expect([(await report()).snapshots.length, await stored()]).toEqual([1, 3]);
  });

  it('are listed if a person uploads them', async () => {
    await pushes(2, { by: team });
    expect((await report()).snapshots).toHaveLength(2);
  });
});

describe('a collector', () => {
  const isQuiet = async () => (await team.read((tx) => collectorsOf(tx, new Date())))[0]?.isQuiet;

  it('is not made by a person who pushes now and then', async () => {
    await push();
    for (const hours of [1, 30, 24, 24, 100]) await push({ hours, by: team.throughToken('read-write') });
    wait(1000);
    expect(await isQuiet()).toBeUndefined();
  });

  it.each(['push-only', 'read-write'] as const)(
    'with a %s token is known by its schedule',
    async (access) => {
      await pushes(4, { hours: 24, by: team.throughToken(access) });
      wait(48);
      expect(await isQuiet()).toBe(false);
      wait(2);
      expect((await getFleet(team, { concern: 'quiet' })).rows).toMatchObject([
        { collector: { everyMinutes: 1440, isQuiet: true } },
      ]);
    },
  );

  it("that says so is known at once, and nobody else's upload speaks for it", async () => {
    await push({ everyMinutes: 360 });
    const lastPushAt = new Date();
    for (const by of [team, team.throughToken('read-write'), team.throughToken('push-only')])
      await push({ hours: 100, by });
    expect((await report()).collector).toMatchObject({ lastPushAt, isQuiet: true });

    const before = await events();
    await push({ everyMinutes: 360 });
    expect([await isQuiet(), await events()]).toEqual([false, before + 1]);
  });

  it('that says its longest pause is missed after one push, and not over a weekend', async () => {
    await push({ everyMinutes: 360 });
    wait(14);
    expect(await isQuiet()).toBe(true);
    await pushes(5, { hours: 24, everyMinutes: 72 * 60 });
    wait(72);
    expect(await isQuiet()).toBe(false);
  });

  it('goes by its pushes where they are slower than it says', async () => {
    await pushes(3, { hours: 24, everyMinutes: 60 });
    wait(30);
    expect(await isQuiet()).toBe(false);
  });

  it('is silent while its cluster is archived, and once it is forgotten', async () => {
    await pushes(3);
    wait(4);
    await changeCluster(team, { id: clusterId, archived: true });
    expect(await isQuiet()).toBeUndefined();
    await changeCluster(team, { id: clusterId, archived: false });
    expect(await isQuiet()).toBe(true);
    await forgetCollector(team, clusterId);
    await push();
    expect(await isQuiet()).toBeUndefined();
  });
});

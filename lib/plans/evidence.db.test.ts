import { afterEach, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { findEntry } from '@/lib/catalog/entries/queries';
import { getReport } from '@/lib/findings/cluster-report';
import { rebuildInventory } from '@/lib/findings/snapshots';
import { REMOVABLE, tidySnapshots } from '@/lib/findings/tidy';
import { clustersTouchedBy } from '@/lib/findings/touches';
import { inventoryOf } from '@/lib/inventory/inventories';
import { readSnapshot } from '@/lib/inventory/snapshot/read';
import { version } from '@/lib/kubernetes/version';
import { DAY_MS } from '@/lib/platform/dates';
import type { TeamScope } from '@/lib/teams/scope';
import { list, live, read } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import {
  apiServer,
  expectRefused,
  flowSchema,
  hintedService,
  itemsOf,
  loadBuiltIns,
  newPlan,
  only,
  show,
} from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { changeCluster, dismissFinding } from './clusters';
import { addComment } from './comments';
import { decide } from './decide';
import { getFleet } from './fleet';
import { changeItem } from './items';
import { reconcileWithAge } from './reconcile/reconcile';
import { signOffHop } from './sign-off';
import { nameNodeFile, removeSnapshot, takeSnapshot } from './snapshots';

freshDatabase();
let team: TeamScope, plan: Awaited<ReturnType<typeof newPlan>>;
beforeAll(loadBuiltIns);
beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, advanceTimeDelta: 1 });
  team = await newTeam();
  plan = await newPlan(team);
});
afterEach(() => void vi.useRealTimers());

const wait = (days: number) => vi.setSystemTime(Date.now() + days * DAY_MS);
const shows = (...objects: object[]) => show(team, plan.cluster.id, objects);
const upload = (content: unknown, name = 'input.yaml', complete = false) =>
  takeSnapshot(team, plan.cluster.id, read(content, name, complete));
const report = () => getReport(team, 'prod');
const statesOf = async (type: string) =>
  (await report()).findings.filter((finding) => finding.type === type).map(({ state }) => state);
const itemIn = async (minor: string) => only(itemsOf(await plan.hop(minor), 'finding'));
const node = (name: string, kubeletVersion = 'v1.31.1') =>
  live('v1', `Node/${name}`, { status: { nodeInfo: { kubeletVersion } } });
const METRICS = 'apiserver_request_total{code="200"} 1\n';

describe('an unconfirmed blocker', () => {
  beforeEach(async () => {
    await shows(node('old', 'v1.28.1'));
    for (let round = 0; round < 6; round++)
      await shows(...Array.from({ length: 10 }, (_, index) => node(`n${round}-${index}`)));
  });

  it('is a warning that keeps its item, makes the verdict incomplete and needs a reason at sign-off', async () => {
    const { findings, coverage, nodes } = await report();
    expect(nodes).toHaveLength(30);
    expect(findings.filter(({ type }) => type === 'skew')).toMatchObject([
      {
        state: 'unconfirmed',
        severity: 'warning',
        settle: expect.stringContaining('pilotage collect'),
        evidence: [{ object: 'Node/old', unconfirmed: true }],
      },
    ]);
    expect(coverage).toMatchObject({ verdict: 'incomplete', blockers: 0, unconfirmed: 1 });
    expect((await getFleet(team)).rows).toMatchObject([{ health: { verdict: 'incomplete', blockers: 0 } }]);
    expect(await itemIn('1.32')).toMatchObject({ resolution: null });

    const { id: hopId, lines } = await plan.hop('1.32');
    await decide(
      team,
      lines.flatMap(({ entry }) => (entry ? { entryId: entry.id, answer: 'affects' as const } : [])),
    );
    await expectRefused(
      () => signOffHop(team, { hopId, reached: version('1.32.1') }),
      'invalid',
      /1 unconfirmed blocker/,
    );
  });

  it('is settled by a complete listing, or by being seen again', async () => {
    expect((await shows(node('old', 'v1.28.1'))).reopened).toContainEqual(
      expect.stringMatching(/^kubelet 1.28/),
    );
    expect((await report()).coverage?.verdict).toBe('blocked');
    expect((await upload(node('new'), 'nodes.yaml', true)).fixed).toContainEqual(
      expect.stringMatching(/^kubelet 1.28/),
    );
  });
});

it('is not fixed by a list that is cut off above what breaks', async () => {
  const volume = live('v1', 'PersistentVolume/media', {
    spec: { capacity: { storage: '1Gi' }, cephfs: { path: '/' } },
  });
  await changeCluster(team, { id: plan.cluster.id, version: '1.30.1' });
  const text = `apiVersion: v1\nitems:\n- apiVersion: v1\n  kind: PersistentVolume\n  metadata:\n    name: media\n    uid: u\n  spec:\n    capacity:\n      storage: 1Gi\n`;
  await shows(volume);
  const { gaps } = await upload(`Server Version: v1.30.1\n${text}`, 'dump.yaml', true);
  expect(gaps).toMatchObject([{ reason: expect.stringMatching(/cut off/) }]);
  expect((await report()).coverage).toMatchObject({ verdict: 'blocked', blockers: 1 });
});

it('lapses, and is not fixed, when the cluster moves past it unchanged', async () => {
  await shows(hintedService('web'), apiServer('', '1.31.1'));
  const outcome = await shows(hintedService('web'), apiServer('', '1.35.1'));
  expect(outcome.fixed).toEqual([]);
  expect(await statesOf('hazard')).not.toContain('fixed');
});

it('says so when it reopens a finding that was fixed, dismissed or ticked', async () => {
  await shows(flowSchema('lists'));
  await shows(flowSchema('lists', 'v1'));
  expect((await shows(flowSchema('lists'))).reopened).toHaveLength(1);
  await changeItem(team, { itemId: (await itemIn('1.32')).id, status: 'done' });
  wait(1);
  expect((await shows(flowSchema('lists'))).reopened).toHaveLength(1);
  await dismissFinding(team, { findingId: (await itemIn('1.32')).finding!.id, reason: 'It goes soon.' });
  expect((await shows(flowSchema('lists'))).reopened).toEqual([]);
  expect((await shows(flowSchema('watches'))).reopened).toHaveLength(1);
});

it('counts a cluster of which only the version was given as not checked', async () => {
  await upload('Server Version: v1.31.4\n');
  expect((await report()).coverage?.verdict).toBe('incomplete');
  expect((await getFleet(team)).concerns.unchecked).toBe(1);
});

describe('freshness', () => {
  const staleAreas = async () =>
    (await report()).coverage?.notChecked
      .filter(({ reason }) => /^Stale|It dates from/.test(reason))
      .map(({ area }) => area);

  it('is per area', async () => {
    await upload(METRICS, 'metrics.txt');
    wait(31);
    await shows(flowSchema('a', 'v1'));
    expect([await staleAreas(), (await report()).coverage?.stale]).toEqual([['API callers'], false]);
    expect((await report()).coverage?.checked).not.toContain('API callers');

    wait(31);
    await upload(METRICS, 'metrics.txt');
    expect([await staleAreas(), (await report()).coverage?.stale]).toEqual([
      ['Changes since the last snapshot'],
      true,
    ]);
  });

  it('is not renewed by one corner of the cluster, and is by all of its parts', async () => {
    const parts = [apiServer('KMSv2=true'), flowSchema('a', 'v1'), hintedService('web', false)];
    await shows(...parts);
    wait(31);
    await shows(parts[1]!);
    expect((await getFleet(team)).rows).toMatchObject([{ health: { stale: true, blockers: 1 } }]);
    const entry = await findEntry('removed-gate-kmsv2');
    expect(await clustersTouchedBy(team, entry!)).toMatchObject({
      touches: [{ as: 'blocker' }],
      unchecked: 1,
    });

    for (const part of [...parts.slice(1), apiServer('', '1.32.1')]) await shows(part);
    expect(await report()).toMatchObject({
      cluster: { version: '1.32.1' },
      coverage: { stale: false, from: '1.32.1', blockers: 0 },
    });
    expect(await staleAreas()).toEqual([]);
  });

  it('brings back the lines that a snapshot had ruled out, once that is stale', async () => {
    const isListed = async () =>
      (await plan.hop('1.33')).lines.some(({ entry }) => entry?.id === 'hazard-topology-mode-annotation');
    await upload(hintedService('web', false), 'all.yaml', true);
    expect(await isListed()).toBe(false);
    wait(31);
    await reconcileWithAge(team.teamId);
    expect(await isListed()).toBe(true);
  });

  it('is lost when the cluster moves on without a new snapshot', async () => {
    await shows(apiServer(''));
    await changeCluster(team, { id: plan.cluster.id, version: '1.31.9' });
    expect((await report()).coverage).toMatchObject({ stale: true });
    expect((await plan.view()).hops.flatMap((hop) => hop.review.leftOut['ruled-out'] ?? [])).toEqual([]);
  });
});

it("keeps last quarter's dump as history only", async () => {
  await shows(apiServer('', '1.32.3'));
  expect(await shows(apiServer('KMSv2=true', '1.31.1'))).toMatchObject({
    effect: 'lower-version',
    raised: [],
  });
  expect(await report()).toMatchObject({ cluster: { version: '1.32.3' }, snapshots: { length: 2 } });
});

describe('removing a snapshot', () => {
  const kubeSystem = (uid: string) => live('v1', 'Namespace/kube-system', { metadata: { uid } });

  it("gives the cluster back its identity, version, distribution and hops after another cluster's dump", async () => {
    const { cluster, view } = await newPlan(team, '1.34', { name: 'edge', distribution: 'generic' });
    const before = await view();
    const wrong = await show(team, cluster.id, [
      kubeSystem('one'),
      flowSchema('lists'),
      node('a', 'v1.33.2+k3s1'),
      apiServer('', '1.33.2'),
    ]);
    await takeSnapshot(team, cluster.id, read(METRICS, 'metrics.txt'));
    await expectRefused(() => show(team, cluster.id, [kubeSystem('two')]), 'conflict', /remove them/);
    expect((await view()).cluster).toMatchObject({ version: '1.33.2', distribution: 'k3s' });

    await removeSnapshot(team, cluster.id, wrong.id);
    const after = await view();
    expect(after.cluster).toMatchObject({ version: '1.31.1', distribution: 'generic' });
    expect(after.hops.map(({ id, state, from }) => [id, state, from])).toEqual(
      before.hops.map(({ id, state, from }) => [id, state, from]),
    );
    expect(await getReport(team, 'edge')).toMatchObject({
      coverage: { from: '1.31.1', stale: false, blockers: 0 },
    });
    expect((await getReport(team, 'edge')).findings.map(({ state }) => state)).not.toContain('fixed');
    await show(team, cluster.id, [kubeSystem('two')]);
  });

  it('leaves nothing for the next first snapshot to reopen', async () => {
    const { id, raised } = await shows(flowSchema('lists'));
    await removeSnapshot(team, plan.cluster.id, id);
    expect(await shows(flowSchema('watches'))).toMatchObject({ raised, reopened: [] });
  });

  it('opens what it fixed, closes what it reopened, and gives back a tick that it took', async () => {
    await shows(flowSchema('lists'));
    const { id: itemId } = await itemIn('1.32');
    await addComment(team, { subject: { itemId }, body: 'On it.' });
    await removeSnapshot(team, plan.cluster.id, (await shows(flowSchema('lists', 'v1'))).id);
    expect(await itemIn('1.32')).toMatchObject({ id: itemId, resolution: null, comments: { length: 1 } });

    await changeItem(team, { itemId, status: 'done' });
    wait(1);
    await removeSnapshot(team, plan.cluster.id, (await shows(flowSchema('lists'))).id);
    expect(await itemIn('1.32')).toMatchObject({ status: 'done', statusBy: { id: team.userId } });

    await shows(flowSchema('lists', 'v1'));
    await removeSnapshot(team, plan.cluster.id, (await shows(flowSchema('lists'))).id);
    expect(await statesOf('api')).toEqual(['fixed']);
  });

  it('lets one count that was history only because of it', async () => {
    const newer = await shows(apiServer('', '1.32.3'));
    await shows(apiServer('KMSv2=true', '1.31.4'));
    await removeSnapshot(team, plan.cluster.id, newer.id);
    expect(await report()).toMatchObject({
      cluster: { version: '1.31.4' },
      coverage: { blockers: 1 },
      snapshots: [{ effect: 'counts' }],
    });
  });

  it('keeps what people did on its findings, also when all go', async () => {
    await shows(flowSchema('lists'));
    const { id: itemId, finding } = await itemIn('1.32');
    await changeItem(team, { itemId, assigneeId: team.userId });
    await dismissFinding(team, { findingId: finding!.id, reason: 'It goes soon.' });
    await removeSnapshot(team, plan.cluster.id, null);
    expect((await plan.hop('1.32')).retired).toMatchObject([{ id: itemId, assignee: { id: team.userId } }]);
    await shows(flowSchema('lists'));
    expect(await itemIn('1.32')).toMatchObject({ id: itemId, resolution: 'dismissed' });
  });
});

it('folds the oldest snapshots together, with the same inventory, and can still name a file of theirs', async () => {
  const { id: clusterId } = plan.cluster;
  const flags = (gates: string, name?: string) =>
    takeSnapshot(
      team,
      clusterId,
      readSnapshot(
        [{ name: 'flags.env', bytes: Buffer.from(`KUBELET_KUBEADM_ARGS="--feature-gates=${gates}"`) }],
        { node: name },
      ),
    );
  const first = await flags('AppArmor=true');
  await flags('', 'w-1');
  for (let round = 0; round < REMOVABLE; round++) await upload(list(node('w-1'), node(`n${round}`)));
  const inventory = await team.read((tx) => inventoryOf(tx, clusterId));

  await tidySnapshots(team.teamId, clusterId);
  expect((await team.write('work', (tx) => rebuildInventory(tx, team.teamId, clusterId))).inventory).toEqual(
    inventory,
  );
  const { snapshots, folded, nameless } = await report();
  expect([snapshots.length, folded?.count]).toEqual([REMOVABLE, 2]);
  await expectRefused(() => removeSnapshot(team, clusterId, first.id), 'not-found', /folded/);

  await nameNodeFile(team, clusterId, { ...nameless[0]!, node: 'w-1' });
  expect(await report()).toMatchObject({ nameless: [], coverage: { blockers: 0 } });
});

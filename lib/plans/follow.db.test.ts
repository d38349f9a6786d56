import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { version } from '@/lib/kubernetes/version';
import type { TeamScope } from '@/lib/teams/scope';
import { loadChangelogs } from '@/lib/testing/catalog';
import { live, read } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import {
  expectRefused,
  flowSchema,
  foundOn,
  hintedService,
  hopTo,
  itemsOf,
  loadBuiltIns,
  newPlan,
  noteId,
  only,
  ownItem,
  show,
  signOff,
  way,
} from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { changeCluster } from './clusters';
import { cancelPlan, createPlan } from './commands';
import { addComment } from './comments';
import { decide } from './decide';
import { changeItem } from './items';
import type { HopView } from './model';
import { isReopened } from './progress';
import { undoSignOff } from './sign-off';
import { removeSnapshot, takeSnapshot } from './snapshots';
import { changeTarget, setPatchHop } from './targeting';
import { getPlan } from './view/plan';

freshDatabase();
let team: TeamScope, entryId: string;
beforeAll(async () => {
  await loadBuiltIns();
  await loadChangelogs();
  entryId = await noteId('1.32.0', 900200);
});
beforeEach(async () => void (team = await newTeam()));

const commandsOf = (hop: HopView) => hop.items.flatMap(({ commands = [] }) => commands).join('\n');

describe('a cluster that is found further on', () => {
  it('has the hops that it passed closed, with their open work carried', async () => {
    const { cluster, planId, view, hop } = await newPlan(team, '1.34');
    const { work } = await ownItem(team, await hop('1.32'));
    await decide(team, [{ entryId, answer: 'affects' }]);
    const { undecided } = (await hop('1.34')).review;

    await foundOn(team, cluster.id, '1.33.1');
    expect(way(await view())).toEqual([
      '1.31.1-1.32 upgraded-outside',
      '1.32-1.33 upgraded-outside',
      '1.33.1-1.34 current',
    ]);
    const current = await hop('1.34');
    expect(itemsOf(current, 'custom')).toMatchObject([work]);
    expect(itemsOf(current, 'entry')).toMatchObject([{ entry: { id: entryId }, carriedFrom: '1.32' }]);
    expect(current.review.undecided).toBe(undecided);
    expect(current.leftOut.map(({ leftOut }) => leftOut)).toContain('passed');
    expect(commandsOf(current)).not.toMatch(/v1\.3[23]\.\d/);
    await expectRefused(() => signOff(team, planId, '1.32.2'), 'conflict', /found on 1.33.1/);
  });

  it('keeps the item of a blocker that it has run into', async () => {
    const { cluster, view } = await newPlan(team, '1.33', { version: '1.30.4' });
    const volume = live('v1', 'PersistentVolume/archive', { spec: { cephfs: {} } });
    await show(team, cluster.id, [volume]);
    const { id: itemId } = only(itemsOf((await view()).hops[0]!, 'finding'));
    await changeItem(team, { itemId, assigneeId: team.userId });
    await takeSnapshot(team, cluster.id, { ...read(volume), version: '1.32.2' });
    expect(itemsOf(hopTo(await view(), '1.33'), 'finding')).toMatchObject([
      { originId: itemId, status: 'open', assignee: { id: team.userId }, finding: { severity: 'warning' } },
    ]);
  });

  it("is halfway through a hop on that hop's own minor, where its kubelets' blockers stay", async () => {
    const { cluster, view, hop } = await newPlan(team, '1.34');
    await takeSnapshot(
      team,
      cluster.id,
      read('a Ready <none> 1d v1.31.1\nKUBELET_KUBEADM_ARGS="--feature-gates=KMSv2=true"\n'),
    );
    await foundOn(team, cluster.id, '1.32.21');
    expect(way(await view())[0]).toBe('1.31.1-1.32 current');
    expect((await hop('1.32')).blockers).toBe(1);
    expect(commandsOf(await hop('1.32'))).toContain('apply v1.32.21');
  });

  it('finishes a plan whose target it has passed, which a correction opens again', async () => {
    const { cluster, view } = await newPlan(team);
    await foundOn(team, cluster.id, '1.34.1');
    expect((await view()).status).toBe('finished');
    await changeCluster(team, { id: cluster.id, version: '1.32.1' });
    expect(await view()).toMatchObject({
      status: 'open',
      hops: [{ state: 'current' }, { state: 'upcoming' }],
    });
  });
});

describe('a cluster that is corrected to an earlier minor', () => {
  it('gains the missing hops, and loses them if that is taken back', async () => {
    const { cluster, view, hop } = await newPlan(team, '1.34', { version: '1.32.1' });
    await changeCluster(team, { id: cluster.id, version: '1.30.2' });
    expect(way(await view())).toEqual([
      '1.30.2-1.31 current',
      '1.31-1.32 upcoming',
      '1.32-1.33 upcoming',
      '1.33-1.34 upcoming',
    ]);
    const { work } = await ownItem(team, await hop('1.31'));
    await changeCluster(team, { id: cluster.id, version: '1.32.1' });
    expect(way(await view())).toEqual(['1.32.1-1.33 current', '1.33-1.34 upcoming']);
    expect(itemsOf(await hop('1.33'), 'custom')).toMatchObject([work]);
  });

  it('does a signed-off hop again, which stays as it was until its sign-off is undone', async () => {
    const { cluster, planId, view } = await newPlan(team);
    await signOff(team, planId, '1.32.2');
    const [frozen] = (await view()).hops;
    await changeCluster(team, { id: cluster.id, version: '1.31.1' });
    expect(way(await view())).toEqual([
      '1.31.1-1.32 signed-off',
      '1.31.1-1.32 current',
      '1.32-1.33 upcoming',
    ]);
    expect((await view()).hops[0]).toEqual(frozen);

    await undoSignOff(team, { hopId: frozen!.id });
    expect(way(await view())).toEqual(['1.31.1-1.32 current', '1.32-1.33 upcoming']);
  });
});

describe('a new plan after a cancelled one', () => {
  const planAgain = async ({ planId, cluster }: { planId: string; cluster: { id: string } }, to: string) => {
    await cancelPlan(team, { planId });
    return getPlan(team, await createPlan(team, { clusterId: cluster.id, to: version(to) }));
  };

  it('has its work as it was, also that of a dropped hop', async () => {
    const plan = await newPlan(team, '1.34');
    const [near, far] = [
      await ownItem(team, await plan.hop('1.33')),
      await ownItem(team, await plan.hop('1.34'), 'Renew the licence'),
    ];
    await decide(team, [{ entryId, answer: 'affects' }]);
    await signOff(team, plan.planId, '1.32.2');
    const hop = await plan.hop('1.33');
    const step = (phase: string, { items } = hop) =>
      items.find(
        (item) => item.kind === 'step' && item.phase === phase && !/:(window|access)$/.test(item.key),
      )!;
    for (const { id } of [only(itemsOf(hop, 'entry')), step('prepare'), step('preflight')])
      await changeItem(team, { itemId: id, status: 'done' });
    await changeItem(team, { itemId: step('upgrade').id, assigneeId: team.userId });
    await addComment(team, { subject: { itemId: step('upgrade').id }, body: 'After hours.' });
    await changeTarget(team, { planId: plan.planId, to: version('1.33') });

    const nearer = await planAgain(plan, '1.33');
    const again = hopTo(nearer, '1.33');
    expect(itemsOf(again, 'custom')).toMatchObject([near.work]);
    expect(itemsOf(again, 'entry')).toMatchObject([{ status: 'done' }]);
    expect(['prepare', 'preflight', 'upgrade'].map((phase) => step(phase, again))).toMatchObject([
      { status: 'done' },
      { status: 'open' },
      { assignee: { id: team.userId }, comments: [{ body: 'After hours.' }] },
    ]);
    expect(nearer.dropped).toMatchObject([{ to: '1.34', items: [far.work] }]);

    const further = await planAgain({ ...plan, planId: nearer.id }, '1.34');
    expect(itemsOf(hopTo(further, '1.34'), 'custom')).toMatchObject([far.work]);
  });

  it('shows as fixed a blocker that was mended between the two', async () => {
    const plan = await newPlan(team);
    await show(team, plan.cluster.id, [flowSchema('lists')]);
    await cancelPlan(team, { planId: plan.planId });
    await show(team, plan.cluster.id, [flowSchema('lists', 'v1')]);
    expect(itemsOf(hopTo(await planAgain(plan, '1.33'), '1.32'), 'finding')).toMatchObject([
      { resolution: 'fixed' },
    ]);
  });

  it('has what was unfinished in the hops that the cluster has made since', async () => {
    const plan = await newPlan(team);
    const { work } = await ownItem(team, await plan.hop('1.32'));
    await decide(team, [{ entryId, answer: 'affects' }]);
    await changeItem(team, { itemId: only(itemsOf(await plan.hop('1.32'), 'entry')).id, due: '2027-04-01' });
    await cancelPlan(team, { planId: plan.planId });
    await foundOn(team, plan.cluster.id, '1.32.2');
    const next = hopTo(await planAgain(plan, '1.33'), '1.33');
    expect([...itemsOf(next, 'custom'), ...itemsOf(next, 'entry')]).toMatchObject([
      work,
      { due: '2027-04-01' },
    ]);
  });
});

it('keeps an item when a finding takes over its entry and when that lapses', async () => {
  const { cluster, planId, hop } = await newPlan(team, '1.34');
  await decide(team, [{ entryId: 'hazard-topology-mode-annotation', answer: 'affects' }]);
  const { id, title } = only(itemsOf(await hop('1.33'), 'entry'));
  await changeItem(team, { itemId: id, due: '2027-03-01' });
  await show(team, cluster.id, [hintedService('web')]);
  expect((await hop('1.33')).items.filter(({ kind }) => kind !== 'step')).toMatchObject([
    { id, title: 'Move 1 Service from `topology-mode` to `trafficDistribution`', kind: 'finding' },
  ]);
  await show(team, cluster.id, [hintedService('web'), hintedService('api')]);
  expect((await hop('1.33')).items.find((item) => item.id === id)?.title).toMatch(/^Move 2 Services /);

  await signOff(team, planId, '1.32.2');
  await signOff(team, planId, '1.33.1');
  await removeSnapshot(team, cluster.id, null);
  expect((await hop('1.34')).items.filter(({ kind }) => kind !== 'step')).toMatchObject([
    { originId: id, title, kind: 'entry', due: '2027-03-01' },
  ]);
});

it('puts a patch hop before an open plan, whose work stays', async () => {
  const { cluster, planId, view, hop } = await newPlan(team);
  await signOff(team, planId, '1.32.1');
  const { work } = await ownItem(team, await hop('1.33'));
  await expectRefused(() => setPatchHop(team, { planId, to: version('1.32.1') }), 'invalid');
  await expectRefused(() => setPatchHop(team, { planId, to: version('1.33.1') }), 'invalid');
  await setPatchHop(team, { planId, to: version('1.32.2') });
  await changeTarget(team, { planId, to: version('1.34') });
  await foundOn(team, cluster.id, '1.32.2');
  const plan = await view();
  expect(way(plan)).toEqual([
    '1.31.1-1.32 signed-off',
    '1.32.1-1.32.2 current',
    '1.32.2-1.33 upcoming',
    '1.33-1.34 upcoming',
  ]);
  expect(itemsOf(hopTo(plan, '1.33'), 'custom')).toMatchObject([work]);
});

it("takes no cluster back for last quarter's dump, or for a sign-off that trails a snapshot", async () => {
  const { cluster, planId, view } = await newPlan(team);
  const collectedAt = new Date(Date.now() - 90 * 86_400_000).toISOString();
  await takeSnapshot(team, cluster.id, { ...read('Server Version: v1.29.4'), collectedAt });
  expect(way(await view())).toEqual(['1.31.1-1.32 current', '1.32-1.33 upcoming']);
  await foundOn(team, cluster.id, '1.32.2');
  await signOff(team, planId, '1.32.1');
  expect((await view()).cluster.version).toBe('1.32.2');
});

it('marks an item as reopened when its finding comes back after a fix', async () => {
  const { cluster, hop } = await newPlan(team);
  for (const apiVersion of ['v1beta3', 'v1', 'v1beta3'] as const)
    await show(team, cluster.id, [flowSchema('lists', apiVersion)]);
  expect(itemsOf(await hop('1.32'), 'finding').map(isReopened)).toEqual([true]);
});

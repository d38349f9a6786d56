import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { version } from '@/lib/kubernetes/version';
import { changeCluster } from '@/lib/plans/clusters';
import { cancelPlan, createPlan } from '@/lib/plans/commands';
import { changeItem } from '@/lib/plans/items';
import { getPlan } from '@/lib/plans/view/plan';
import { database } from '@/lib/platform/database/client';
import { DAY_MS } from '@/lib/platform/dates';
import type { TeamScope } from '@/lib/teams/scope';
import { loadChangelogs } from '@/lib/testing/catalog';
import { freshDatabase } from '@/lib/testing/database';
import { expectRefused, newCluster, signOff } from '@/lib/testing/plans';
import { newFleet, newRollout, WAVES } from '@/lib/testing/rollouts';
import { newMember, newTeam } from '@/lib/testing/teams';
import { arrangeRollout, cancelRollout, planRollout, startEarly } from './commands';
import { overviewOf } from './overview';
import { arrangementSchema } from './schema';
import { reopenWave, signOffAlone, signOffWave } from './sign-off';
import { rolloutsOf } from './stored';
import { changeTasks } from './task-commands';
import { rolloutsUnderWay } from './under-way';
import { clustersOf } from './waves';

freshDatabase('test');
let team: TeamScope, fleet: Awaited<ReturnType<typeof newFleet>>;

beforeEach(async () => {
  await loadChangelogs();
  team = await newTeam();
  fleet = await newFleet(team);
});

// Whatever a test has led to, the fleet's page and the rollout's own agree on who has arrived.
afterEach(async () => {
  const [rollouts, brief] = await team.read(
    async (tx) => [await rolloutsOf(tx), await rolloutsUnderWay(tx)] as const,
  );
  const left = rollouts
    .filter(({ status }) => status !== 'cancelled')
    .flatMap((one) =>
      clustersOf(one).flatMap(({ name, state }) => (state === 'arrived' ? [] : one.id + name)),
    );
  expect(brief.flatMap((one) => one.left.map((name) => one.id + name)).sort()).toEqual(left.sort());
});

const arrange = (rolloutId: string, fields: object) =>
  arrangeRollout(team, arrangementSchema.parse({ rolloutId, ...fields }));

describe('making a rollout', () => {
  it('adopts plans with their work, extends one that stops short, and leaves one that goes further', async () => {
    const [short, far] = [
      await createPlan(team, { clusterId: fleet['dev-1']!.id, to: version('1.33') }),
      await createPlan(team, { clusterId: fleet['dev-2']!.id, to: version('1.35') }),
    ];
    const itemId = (await getPlan(team, short)).hops[0]!.items[0]!.id;
    await changeItem(team, { itemId, status: 'done' });

    const { planOf, tasks } = await newRollout(team, { to: '1.34' });
    expect([await planOf('dev-1'), await planOf('dev-2')]).toEqual([short, far]);
    const targets = [short, far, await planOf('prod-1')].map(async (id) => (await getPlan(team, id)).target);
    expect(await Promise.all(targets)).toEqual(['1.34', '1.35', '1.34']);
    expect((await tasks())[0]).toMatchObject({ settled: 1, total: 4 });
    expect(new Set((await tasks()).map(({ hop }) => hop))).toEqual(new Set(['1.33', '1.34']));
  });

  it.each([
    [[{ name: 'a', clusters: ['dev-1', 'nowhere'] }], '1.33', /no cluster called nowhere/],
    [[...WAVES, { name: 'again', clusters: ['dev-2'] }], '1.33', /one wave only.*dev-2/],
    [[{ name: 'a', clusters: ['dev-1', 'dev-1'] }], '1.33', /once: dev-1/],
    [
      [{ name: 'a', clusters: ['dev-1', 'ahead'] }],
      '1.33',
      /1\.33 is below the version of ahead \(1\.34\.0\)/,
    ],
    [[...WAVES, { name: 'dev', clusters: ['ahead'] }], '1.34', /More than one wave is called dev/],
    [[...WAVES, { name: 'empty', clusters: [] }], '1.33', /no cluster in empty/],
    [
      WAVES.map((wave, index) => ({ ...wave, start: `2030-0${2 - index}-01` })),
      '1.33',
      /prod can't start before dev/,
    ],
    [WAVES, '1.60', /too far off/],
  ])('refuses by name, and makes nothing: %#', async (waves, to, message) => {
    await newCluster(team, { name: 'ahead', version: '1.34.0' });
    await expectRefused(() => newRollout(team, { waves, to }), 'invalid', message);
  });

  it("refuses a viewer, and another team's clusters as unknown", async () => {
    const [viewer, other] = [await newMember(team, 'viewer'), await newTeam()];
    await expectRefused(() => newRollout(viewer), 'forbidden');
    await expectRefused(() => newRollout(other), 'invalid', /no cluster called dev-1/);
  });

  it('takes a cluster into one rollout at a time, and into the next as soon as it has arrived', async () => {
    const first = await newRollout(team);
    const next = { name: 'Summer', to: '1.34', waves: [WAVES[0]] };
    await expectRefused(
      () => newRollout(team, next),
      'conflict',
      /dev-1 and dev-2 out of the rollout “Spring”/,
    );
    await first.signOff('dev');
    const second = await newRollout(team, next);
    expect([await first.states(), await second.states()]).toEqual([['done', 'ready'], ['ready']]);
  });

  it('counts a cluster that is on the target as arrived, and holds no wave up for it', async () => {
    await newCluster(team, { name: 'there', version: '1.33.1' });
    const waves = [{ name: 'lab', clusters: ['there'], soakDays: 5 }, ...WAVES];
    expect(await (await newRollout(team, { waves })).states()).toEqual(['done', 'ready', 'waiting']);
  });
});

describe('a wave', () => {
  it('is ready once the one before is signed off and has soaked, and waits again if that is undone', async () => {
    const rollout = await newRollout(team, { waves: [{ ...WAVES[0], soakDays: 3 }, WAVES[1]] });
    const { rolloutId, states } = rollout;
    expect(await states()).toEqual(['ready', 'waiting']);
    const upgrade = (await rollout.tasks()).find(({ phase }) => phase === 'upgrade')!;
    const waveId = await rollout.waveId('dev');
    await changeTasks(team, { rolloutId, waveId, taskIds: [upgrade.id], status: 'done' });
    expect(await states()).toEqual(['running', 'waiting']);

    expect(await rollout.signOff('dev')).toEqual({ done: ['dev-1', 'dev-2'], refused: [] });
    expect(clustersOf(await rollout.view()).map((one) => one.version)).toEqual([
      '1.33.1',
      '1.33',
      '1.32.1',
      '1.32.1',
    ]);
    expect(await states()).toEqual(['soaking', 'waiting']);
    const ago = (days: number) => new Date(Date.now() - days * DAY_MS);
    await database().rollout.updateMany({ data: { createdAt: ago(9) } });
    await database().hop.updateMany({ where: { reached: { not: null } }, data: { closedAt: ago(3.1) } });
    expect(await states()).toEqual(['done', 'ready']);

    await reopenWave(team, { rolloutId, waveId, hop: '1.33' });
    expect(await states()).toEqual(['running', 'waiting']);
  });

  it('goes early only with a reason, which stays on record through a rearrangement', async () => {
    const { rolloutId, waveId, view, planOf, ...rollout } = await newRollout(team);
    await expectRefused(() => rollout.signOff('prod'), 'conflict', /start early with a reason/);
    const hopId = (await getPlan(team, await planOf('prod-1'))).hops[0]!.id;
    await expectRefused(
      () => signOffAlone(team, { hopId, reached: version('1.33.1') }),
      'invalid',
      /going early/,
    );

    await startEarly(team, { rolloutId, waveId: await waveId('prod'), reason: 'A CVE.' });
    await arrange(rolloutId, { waves: [WAVES[0], { ...WAVES[1], soakDays: 2 }] });
    expect((await view()).waves[1]).toMatchObject({
      state: 'ready',
      early: { reason: 'A CVE.', byId: team.userId },
    });
    expect((await rollout.signOff('prod')).done).toHaveLength(2);
  });

  it('keeps the reason of each early start that is taken back', async () => {
    const { rolloutId, waveId, view } = await newRollout(team);
    for (const reason of ['A CVE.', null, 'A freeze.', null, null])
      await startEarly(team, { rolloutId, waveId: await waveId('prod'), reason });
    expect((await view()).waves[1]).toMatchObject({
      state: 'waiting',
      early: null,
      takenBack: [{ reason: 'A CVE.', byId: team.userId }, { reason: 'A freeze.' }],
    });
  });

  it('is not let go by shortening a soak that has begun', async () => {
    const soaking = (soakDays: number, name = 'dev') => ({
      waves: [{ ...WAVES[0], name, soakDays }, WAVES[1]],
    });
    const { rolloutId, states, waveId, ...rollout } = await newRollout(team, soaking(7));
    await arrange(rolloutId, soaking(3));
    await rollout.signOff('dev');
    for (const layout of [soaking(0), soaking(2, 'renamed'), { waves: [WAVES[1]] }])
      await expectRefused(() => arrange(rolloutId, layout), 'conflict', /start prod early with a reason/);
    await arrange(rolloutId, soaking(4));
    expect(await states()).toEqual(['soaking', 'waiting']);

    await startEarly(team, { rolloutId, waveId: await waveId('prod'), reason: 'A CVE.' });
    await arrange(rolloutId, soaking(0));
    expect(await states()).toEqual(['done', 'ready']);
  });

  it('is not signed off over loose ends that the person was not shown', async () => {
    const { rolloutId, waveId } = await newRollout(team);
    const input = { rolloutId, waveId: await waveId('dev'), hop: '1.33', reached: {}, note: 'Fine.' };
    expect(await signOffWave(team, { ...input, despite: ['dev-2'] })).toEqual({
      done: ['dev-2'],
      refused: [{ cluster: 'dev-1', reason: expect.stringMatching(/now has \d+ undecided/) }],
    });
  });

  it('signs off the clusters that it can, and names the others', async () => {
    await newCluster(team, { name: 'old', version: '1.31.1' });
    const rollout = await newRollout(team, { waves: [{ name: 'dev', clusters: ['dev-1', 'old'] }] });
    expect(await rollout.signOff('dev')).toEqual({
      done: ['dev-1'],
      refused: [{ cluster: 'old', reason: expect.stringMatching(/hop to 1\.32 first/) }],
    });
  });
});

describe('a rollout to a patch', () => {
  const standing = async ({ view }: Awaited<ReturnType<typeof newRollout>>) =>
    clustersOf(await view()).map((one) => `${one.version} ${one.state}`);

  it('puts a patch hop before a plan that goes further, and takes no cluster to be patched unless told', async () => {
    await createPlan(team, { clusterId: fleet['dev-1']!.id, to: version('1.34') });
    const rollout = await newRollout(team, { to: '1.32.3', waves: [WAVES[0]] });
    const input = { rolloutId: rollout.rolloutId, hop: '1.32.x', note: 'A CVE.' };
    expect(await signOffWave(team, { ...input, reached: { kubeadm: version('1.32.3') } })).toEqual({
      done: ['dev-1'],
      refused: [{ cluster: 'dev-2', reason: expect.stringMatching(/Give the version/) }],
    });
    expect(await standing(rollout)).toEqual(['1.32.3 arrived', '1.32.1 to-do']);
  });

  it('has work left for a cluster that was signed off below it', async () => {
    const rollout = await newRollout(team, { to: '1.33.2', waves: [WAVES[0]] });
    await rollout.signOff('dev');
    expect(await standing(rollout)).toEqual(['1.33.1 unplanned', '1.33 arrived']);
    await planRollout(team, rollout.rolloutId);
    expect(await standing(rollout)).toEqual(['1.33.1 under-way', '1.33 arrived']);
  });
});

it('says that the notes stop short of the target', async () => {
  const rollout = await (await newRollout(team, { to: '1.36' })).view();
  expect((await team.read((tx) => overviewOf(tx, rollout))).gaps.join()).toMatch(/no notes here for .*1\.36/);
});

describe('clusters', () => {
  it('arrive with the target, though their plans go on', async () => {
    await createPlan(team, { clusterId: fleet['dev-1']!.id, to: version('1.34') });
    const rollout = await newRollout(team);
    await rollout.signOff('dev');
    expect(await rollout.states()).toEqual(['done', 'ready']);
  });

  it('are back in their wave when restored, also after a rearrangement', async () => {
    const { rolloutId, view } = await newRollout(team);
    await changeCluster(team, { id: fleet['dev-2']!.id, archived: true });
    await arrange(rolloutId, { waves: [{ name: 'dev', clusters: ['dev-1'] }, WAVES[1]] });
    await changeCluster(team, { id: fleet['dev-2']!.id, archived: false });
    expect((await view()).waves[0]!.clusters.map(({ name }) => name)).toEqual(['dev-1', 'dev-2']);
  });

  it('join with a plan and leave with theirs, against the revision that was seen', async () => {
    const { rolloutId, planOf, view } = await newRollout(team, { waves: [WAVES[0]] });
    const left = await planOf('dev-2');
    const waves = [{ name: 'dev', clusters: ['dev-1', 'prod-1'] }];
    await arrange(rolloutId, { waves, revision: 1 });
    expect(clustersOf(await view()).map(({ name, state }) => `${name} ${state}`)).toEqual([
      'dev-1 to-do',
      'prod-1 to-do',
    ]);
    expect((await getPlan(team, left)).status).toBe('open');
    await expectRefused(() => arrange(rolloutId, { waves: WAVES, revision: 1 }), 'conflict');
  });

  it('arrive when upgraded from outside, and are left out once archived', async () => {
    const { states, rolloutId } = await newRollout(team);
    await changeCluster(team, { id: fleet['dev-1']!.id, version: '1.34.0' });
    await changeCluster(team, { id: fleet['dev-2']!.id, archived: true });
    expect(await states()).toEqual(['done', 'ready']);
    await arrange(rolloutId, { name: 'Renamed' });
  });

  it('are said to be in the way when their plan is cancelled, until they get a new one', async () => {
    const { rolloutId, planOf, view } = await newRollout(team);
    const unplanned = async () => {
      const rollout = await view();
      return (await team.read((tx) => overviewOf(tx, rollout))).unplanned;
    };
    await cancelPlan(team, { planId: await planOf('dev-1') });
    expect(await unplanned()).toEqual([0]);
    await planRollout(team, rolloutId);
    expect(await unplanned()).toEqual([]);
  });

  it("don't reopen a finished rollout with a later patch, and keep their plans when one is cancelled", async () => {
    const done = await newRollout(team, { waves: [WAVES[0]] });
    await done.signOff('dev');
    await createPlan(team, { clusterId: fleet['dev-2']!.id, to: version('1.33.1') });
    expect((await done.view()).status).toBe('finished');

    const { rolloutId, planOf } = await newRollout(team, { waves: [WAVES[1]] });
    await cancelRollout(team, { rolloutId });
    await expectRefused(() => arrange(rolloutId, { name: 'Back' }), 'conflict', /cancelled/);
    await signOff(team, await planOf('prod-1'), '1.33.1');
  });
});

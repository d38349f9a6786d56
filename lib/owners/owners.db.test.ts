import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { exportOwner } from '@/lib/exports/owner/file';
import { recordDismissal } from '@/lib/findings/commands';
import { changeCluster } from '@/lib/plans/clusters';
import { getFleet } from '@/lib/plans/fleet';
import { removeSnapshot, takeSnapshot } from '@/lib/plans/snapshots';
import { database } from '@/lib/platform/database/client';
import { cancelRollout } from '@/lib/rollouts/commands';
import type { TeamScope } from '@/lib/teams/scope';
import { loadChangelogs } from '@/lib/testing/catalog';
import { list, live, read } from '@/lib/testing/clusters/inputs';
import { gitRepoIn, namespace } from '@/lib/testing/clusters/namespaces';
import { freshDatabase } from '@/lib/testing/database';
import { upload } from '@/lib/testing/owners';
import { expectRefused, loadBuiltIns, newCluster } from '@/lib/testing/plans';
import { newRollout } from '@/lib/testing/rollouts';
import { newMember, newTeam } from '@/lib/testing/teams';
import { correctOwner, setOwnerLabel } from './commands';
import { overviewOf, unownedNamespaces } from './overview';
import { getOwnerReport } from './report';
import { tallyPhrase } from './sentences';

freshDatabase();
beforeAll(async () => {
  await loadBuiltIns();
  await loadChangelogs();
});

const OBJECTS = [
  namespace('shop', { team: 'payments', unit: 'retail' }),
  namespace('index', { team: 'search' }),
  namespace('stray'),
  ...['shop/cart', 'index/crawler', 'index/ranker', 'stray/cat'].map(gitRepoIn),
];

let team: TeamScope, dev: string, prod: string;

beforeEach(async () => {
  team = await newTeam();
  dev = (await newCluster(team, { name: 'dev', version: '1.32.1' })).id;
  prod = (await newCluster(team, { name: 'prod', version: '1.32.1' })).id;
  await setOwnerLabel(team, 'team');
  for (const id of [dev, prod]) await upload(team, id, OBJECTS);
});

const blockers = async () =>
  (await team.read(overviewOf)).owners.map(({ name, blockers }) => `${name} ${blockers}`);
const exported = async (owner: string, format: 'md' | 'csv' | 'json' | 'ics') =>
  (await exportOwner(team, owner, format)).text();

it('counts the clusters that have findings, of all that an owner is on', async () => {
  const phrase = async () => tallyPhrase(await getOwnerReport(team, 'payments'));
  expect(await phrase()).toMatch(/^2 blockers .* found on 2 clusters$/);
  await upload(team, (await newCluster(team, { name: 'lab', version: '1.32.1' })).id, OBJECTS.slice(0, 1));
  expect(await phrase()).toMatch(/^2 blockers .* found on 2 of 3 clusters$/);
});

it("calls a snapshot old when the fleet's page does", async () => {
  await database().inventory.updateMany({ where: { clusterId: dev }, data: { recheckAt: new Date(0) } });
  await database().inventory.updateMany({ where: { clusterId: prod }, data: { takenAt: new Date(0) } });
  const stale = (await getFleet(team)).rows.filter(({ health }) => health?.stale);
  expect(stale).toMatchObject([{ cluster: { name: 'prod' } }]);
  expect((await getOwnerReport(team, 'payments')).notChecked).toContain(
    '1 cluster with an old snapshot (prod)',
  );
});

describe('the label', () => {
  it('says who has which findings, and what has no owner', async () => {
    expect(await blockers()).toEqual(['payments 2', 'search 2']);
    expect(await team.read(unownedNamespaces)).toMatchObject([{ name: 'stray', clusters: 2 }]);
    expect((await team.read(overviewOf)).unowned.blockers).toBe(2);
  });

  it('has no owners after a change, until a new snapshot', async () => {
    await setOwnerLabel(team, 'unit');
    expect(await blockers()).toEqual([]);
    await upload(team, dev, OBJECTS);
    expect(await blockers()).toEqual(['retail 1']);
    expect((await getOwnerReport(team, 'retail')).notChecked).toContain(
      '1 cluster with no snapshot that was taken with the owner label',
    );
  });

  it('outlasts a snapshot that was taken without it, but not one that shows it gone', async () => {
    await takeSnapshot(team, dev, { ...read(list(...OBJECTS), 'dump.yaml', true), ownerLabel: 'team' });
    expect(await blockers()).toEqual(['payments 2', 'search 2']);
    await upload(team, dev, [namespace('shop'), ...OBJECTS.slice(1)]);
    expect(await blockers()).toEqual(['search 2', 'payments 1']);
  });

  it('brings no old values back when it is named again after a snapshot', async () => {
    await setOwnerLabel(team, null);
    for (const id of [dev, prod]) await upload(team, id, OBJECTS);
    await setOwnerLabel(team, 'team');
    expect(await blockers()).toEqual([]);
  });

  it("is the team's own, and no viewer's to change", async () => {
    const other = await newTeam();
    await setOwnerLabel(other, 'unit');
    expect(await other.read(overviewOf)).toMatchObject({ label: 'unit', owners: [] });
    expect((await team.read(overviewOf)).label).toBe('team');
    const viewer = await newMember(team, 'viewer');
    await expectRefused(() => setOwnerLabel(viewer, null), 'forbidden');
    await expectRefused(
      () => correctOwner(other, { namespace: 'shop', clusterId: dev, owner: 'x' }),
      'not-found',
    );
  });
});

describe('a correction', () => {
  it('overrules the label, on one cluster before all, and outlives snapshots', async () => {
    await correctOwner(team, { namespace: 'shop', clusterId: prod, owner: 'tills' });
    await correctOwner(team, { namespace: 'shop', clusterId: null, owner: 'web' });
    expect(await blockers()).toEqual(['search 2', 'tills 1', 'web 1']);
    await removeSnapshot(team, prod, null);
    expect(await blockers()).toEqual(['search 1', 'web 1']);
    await upload(team, prod, OBJECTS);
    expect((await getFleet(team, { owner: 'tills' })).rows).toMatchObject([{ cluster: { name: 'prod' } }]);
    for (const clusterId of [prod, null])
      await correctOwner(team, { namespace: 'shop', clusterId, owner: null });
    expect(await blockers()).toEqual(['payments 2', 'search 2']);
  });

  it('needs no label', async () => {
    await setOwnerLabel(team, null);
    await correctOwner(team, { namespace: 'stray', clusterId: dev, owner: 'zoo' });
    expect(await blockers()).toEqual(['zoo 1']);
    expect((await team.read(overviewOf)).unowned.blockers).toBe(2);
  });
});

describe("an owner's findings", () => {
  it("name and count nobody else's objects, in any format", async () => {
    const bare = (id: string) =>
      live('v1', `Pod/${id}`, { spec: { nodeName: 'n1', containers: [] }, status: { phase: 'Running' } });
    await upload(team, dev, [...OBJECTS, ...['shop/debug', 'index/one', 'index/two'].map(bare)]);
    for (const format of ['md', 'csv', 'json'] as const) {
      const text = await exported('payments', format);
      expect(text).toContain('Deployment/shop/cart');
      expect(text).toContain('Some pods have no controller');
      expect(text).not.toMatch(/search|index|crawler|stray|3 pods|dump\.yaml/);
    }
  });

  it('speak of their own version of an add-on', async () => {
    const controller = (id: string, tag: string) => {
      const containers = [{ name: 'main', image: `registry.k8s.io/ingress-nginx/controller:${tag}` }];
      return live('apps/v1', `Deployment/${id}`, { spec: { template: { spec: { containers } } } });
    };
    await upload(team, dev, [
      ...OBJECTS,
      controller('shop/edge', 'v1.11.3'),
      controller('index/edge', 'v1.9.6'),
    ]);
    expect(await exported('search', 'md')).toContain('1.9.6');
    expect(await exported('payments', 'md')).toContain('1.11.3');
    expect(await exported('payments', 'md')).not.toContain('1.9.6');
  });

  it("are no blockers for another owner's sake", async () => {
    const applied = JSON.stringify({ apiVersion: 'batch/v1beta1', kind: 'CronJob' });
    const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': applied };
    const written = {
      apiVersion: 'batch/v1beta1',
      kind: 'CronJob',
      metadata: { namespace: 'index', name: 'nightly' },
    };
    await upload(team, dev, [
      ...OBJECTS,
      written,
      live('batch/v1', 'CronJob/shop/sweep', { metadata: { annotations } }),
    ]);
    const standingOf = async (owner: string) =>
      (await getOwnerReport(team, owner)).findings.find(({ summary }) => summary.includes('CronJob'))
        ?.standing;
    expect([await standingOf('search'), await standingOf('payments')]).toEqual(['blocker', 'warning']);
  });

  it("are needed by the start of each cluster's wave, if the rollout takes the hop", async () => {
    const waves = [
      { name: 'dev', clusters: ['dev'], start: '2090-03-01' },
      { name: 'prod', clusters: ['prod'], start: '2090-04-01' },
    ];
    const { rolloutId } = await newRollout(team, { waves });
    const places = async () => (await getOwnerReport(team, 'payments')).findings[0]?.places;
    expect(await places()).toMatchObject(waves.map(({ clusters, start }) => ({ clusters, neededBy: start })));
    expect(await exported('payments', 'ics')).toContain('DTSTART;VALUE=DATE:20900401');
    await cancelRollout(team, { rolloutId });
    expect(await places()).toMatchObject([{ clusters: ['dev', 'prod'], neededBy: null }]);
  });

  it('leave out what is fixed, dismissed or on an archived cluster', async () => {
    await upload(team, dev, OBJECTS.toSpliced(3, 1));
    expect(await blockers()).toEqual(['search 2', 'payments 1']);
    const { id } = await database().finding.findFirstOrThrow({ where: { clusterId: prod, blocker: true } });
    await team.write('work', (tx) =>
      recordDismissal(tx, team, { findingId: id, reason: 'Kept within the team.' }),
    );
    expect(await blockers()).toEqual(['search 1', 'payments 0']);
    expect(await exported('payments', 'json')).not.toMatch(/gitRepo|Kept within/);
    await changeCluster(team, { id: dev, archived: true });
    expect(await blockers()).toEqual(['payments 0', 'search 0']);
  });

  it('say what was not checked, and name only their own clusters', async () => {
    await newCluster(team, { name: 'unseen' });
    await database().inventory.updateMany({ where: { clusterId: prod }, data: { takenAt: new Date(0) } });
    const { notChecked } = await getOwnerReport(team, 'payments');
    expect(notChecked).toEqual(
      expect.arrayContaining(['1 cluster with an old snapshot (prod)', '1 cluster with no snapshot']),
    );
    for (const format of ['md', 'csv'] as const)
      expect(await exported('payments', format)).toContain('Not checked');
  });

  it("keep a label's value as text", async () => {
    const owner = '@all <b>[x](y)</b>';
    await upload(team, dev, [namespace('shop', { team: owner })]);
    expect(await exported(owner, 'md')).toContain('`@all` \\<b>\\[x]\\(y)\\</b>');
    expect((await exportOwner(team, owner, 'xlsx')).name).toMatch(/^[\w.-]+$/);
  });
});

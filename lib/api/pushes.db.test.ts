import { beforeAll, describe, expect, it } from 'vitest';
import { setRole } from '@/lib/teams/members';
import { clientOf, readUploadsInPlace } from '@/lib/testing/api';
import { list, live } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import { loadBuiltIns } from '@/lib/testing/plans';
import { newMember, newTeam } from '@/lib/testing/teams';

freshDatabase();
readUploadsInPlace();
beforeAll(loadBuiltIns, 60_000);

function dumpOf(uid: string, version = 'v1.24.4'): FormData {
  const namespace = live('v1', 'Namespace/kube-system', { metadata: { uid } });
  const form = new FormData();
  form.append(
    'files',
    new File(
      [
        JSON.stringify(
          list(namespace, { apiVersion: 'batch/v1beta1', kind: 'CronJob', metadata: { name: 'tides' } }),
        ),
      ],
      'cluster.json',
    ),
  );
  if (version) form.append('files', new File([`Server Version: ${version}`], 'version.txt'));
  return form;
}

async function newFleet() {
  const team = await newTeam();
  const [call, collector] = [await clientOf(team), await clientOf(team, 'push-only')];
  const enrol = async (uid: string, name: string, or = '', version?: string) =>
    (await collector(`POST /clusters/${name}/snapshots?create=true${or}`, dumpOf(uid, version))).json;
  const names = async () =>
    (await call('GET /clusters')).json.clusters.map(({ name }: { name: string }) => name);
  return { team, call, collector, enrol, names };
}

describe('a push-only token', () => {
  it('pushes, and is told nothing that was found', async () => {
    const { call, collector } = await newFleet();
    const push = () => collector('POST /clusters/prod/snapshots', dumpOf('a'));
    expect((await push()).status).toBe(404);
    await call('POST /clusters', { name: 'prod', version: '1.24' });
    expect((await push()).json).toEqual({ cluster: 'prod', created: false });
    expect((await call('GET /clusters/prod/findings')).json.verdict).toBe('blocked');
  });

  it("is refused, without the team's name, once its maker is a viewer", async () => {
    const { team, names } = await newFleet();
    const maker = await newMember(team);
    const collector = await clientOf(maker, 'push-only');
    await setRole(team, { userId: maker.userId, role: 'viewer' });
    const { status, text } = await collector('POST /clusters/prod/snapshots?create=true', dumpOf('a'));
    expect([status, text.includes(team.name), await names()]).toEqual([403, false, []]);
    expect((await collector('GET /clusters')).status).toBe(403);
  });
});

describe('a push with `create`', () => {
  it('makes a cluster once, and finds it again under any name', async () => {
    const { call, enrol, names } = await newFleet();
    expect(await enrol('a', 'prod', '', 'v1.31.4-eks-2d5f260')).toEqual({ cluster: 'prod', created: true });
    expect((await call('GET /clusters/prod')).json).toMatchObject({ version: '1.31.4', distribution: 'eks' });
    await call('PATCH /clusters/prod', { name: 'shop' });
    expect(await enrol('a', 'prod')).toEqual({ cluster: 'shop', created: false });
    expect(await names()).toEqual(['shop']);
    expect(await (await newFleet()).enrol('a', 'prod')).toEqual({ cluster: 'prod', created: true });
  });

  it("takes the next name if the first is another cluster's, and is refused if there is none", async () => {
    const { enrol, names } = await newFleet();
    await enrol('a', 'prod');
    expect(await enrol('b', 'prod')).toMatchObject({ status: 409 });
    expect(await enrol('b', 'prod', '&or=prod-eu,prod-b')).toEqual({ cluster: 'prod-eu', created: true });
    expect(await names()).toEqual(['prod', 'prod-eu']);
  });

  it("fills a cluster that was added by hand under one of its names, unless that is another provider's", async () => {
    const { call, enrol } = await newFleet();
    await call('POST /clusters', { name: 'prod', version: '1.31', distribution: 'gke' });
    await call('POST /clusters', { name: 'aws', version: '1.31', distribution: 'eks' });
    expect(await enrol('a', 'prod', '&or=prod-eu,aws', 'v1.31.4-eks-2d5f260')).toEqual({
      cluster: 'aws',
      created: false,
    });
  });

  it('goes by its names if it shows no UID, and guesses at no cluster that has one', async () => {
    const { enrol } = await newFleet();
    expect(await enrol('', 'lab', '&or=lab-1')).toEqual({ cluster: 'lab', created: true });
    expect(await enrol('', 'lab', '&or=lab-1')).toEqual({ cluster: 'lab', created: false });
    await enrol('a', 'prod');
    expect(await enrol('', 'prod', '&or=prod-1')).toMatchObject({ status: 409 });
    expect(await enrol('', 'prod')).toEqual({ cluster: 'prod', created: false });
  });

  it("writes the playbook's commands for the provider's context that named it, until it is renamed", async () => {
    const { call, enrol } = await newFleet();
    const arn = 'arn:aws:eks:eu-west-1:111122223333:cluster/prod';
    await enrol('a', 'prod-eu-west-1', `&or=${arn}`, 'v1.31.4-eks-2d5f260');
    const { text } = await call('GET /clusters/prod-eu-west-1/playbook?to=1.32');
    expect(text).toContain(`--context=${arn}`);
    expect(text).toMatch(/name[ =]prod /);
    await call('PATCH /clusters/prod-eu-west-1', { name: 'shop' });
    expect((await call('GET /clusters/shop/playbook?to=1.32')).text).toContain('--context=shop');
  });

  it('keeps clusters apart, and each one whole, when they all push at once', async () => {
    const { enrol, names } = await newFleet();
    const pushes = await Promise.all([...'ababab'].map((uid) => enrol(uid, 'prod', `&or=prod-${uid}`)));
    const [a, b] = pushes.map(({ cluster }) => cluster);
    expect(pushes.map(({ cluster }) => cluster)).toEqual([a, b, a, b, a, b]);
    expect(await names()).toEqual([a, b].sort());
  });

  it('makes nothing of a snapshot with no version, or under a name that no cluster can have', async () => {
    const { enrol, names } = await newFleet();
    expect(await enrol('a', 'prod', '', '')).toMatchObject({ status: 400 });
    expect(await enrol('a', 'x'.repeat(121))).toMatchObject({ status: 400 });
    expect(await enrol('a', 'prod', '&or=%00')).toMatchObject({ status: 400 });
    expect(await names()).toEqual([]);
  });
});

import { beforeAll, describe, expect, it } from 'vitest';
import { makeDemo } from '@/lib/demo/demo';
import { database } from '@/lib/platform/database/client';
import { createToken, listTokens, revokeToken } from '@/lib/teams/tokens';
import { apiClient, clientOf } from '@/lib/testing/api';
import { freshDatabase } from '@/lib/testing/database';
import { allowedReceiver } from '@/lib/testing/destinations';
import { loadBuiltIns } from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { dispatch } from './dispatch';
import { BASE_PATH } from './route';
import { ROUTES } from './table';

freshDatabase();
beforeAll(loadBuiltIns, 60_000);

const CLUSTER = { name: 'prod', version: '1.33.1', distribution: 'kubeadm' };
const lineOf = ({ method, path }: (typeof ROUTES)[number]) => `${method} ${path.replace(/\{\w+\}/g, 'x')}`;

describe('access', () => {
  it.each([undefined, 'pilotage_unknown'])('is 401 on every team route with the token %s', async (token) => {
    for (const route of ROUTES.filter(({ access }) => access !== 'public')) {
      const { status, headers } = await apiClient(token)(lineOf(route));
      expect([route.id, status]).toEqual([route.id, 401]);
      expect(headers.get('www-authenticate')).toMatch(/^Bearer/);
    }
  });

  it('is 401 on every public route too, with a token that is revoked, wrong or empty', async () => {
    const team = await newTeam();
    const revoked = await createToken(team, { name: 'Old', access: 'read-only' });
    await revokeToken(team, (await listTokens(team))[0]!.id);
    const ask = (path: string, authorization: string) =>
      dispatch(new Request(`http://127.0.0.1${BASE_PATH}${path}`, { headers: { authorization } }));
    for (const { id, path } of ROUTES.filter(({ access }) => access === 'public')) {
      for (const authorization of [`Bearer ${revoked}`, 'Bearer wrong', 'Bearer ', revoked]) {
        const { status, headers } = await ask(path.replace(/\{\w+\}/g, 'x'), authorization);
        expect([id, status, headers.get('www-authenticate')]).toEqual([
          id,
          401,
          'Bearer error="invalid_token"',
        ]);
      }
    }
    expect((await ask('/entries', `Basic ${btoa('proxy:password')}`)).status).toBe(200);
  });

  it('is 403 on every write with a read-only token', async () => {
    const call = await clientOf(await newTeam(), 'read-only');
    for (const route of ROUTES.filter(({ method }) => method !== 'GET'))
      expect([route.id, (await call(lineOf(route))).status]).toEqual([route.id, 403]);
    expect((await call('GET /team')).json.readOnly).toBe(true);
  });

  it('is 403 with a push-only token on every route but the push and the owner label, public ones too', async () => {
    const call = await clientOf(await newTeam(), 'push-only');
    const open = [];
    for (const route of ROUTES) if ((await call(lineOf(route))).status !== 403) open.push(route.id);
    expect(open.sort()).toEqual(['getTeam', 'uploadSnapshot']);
    expect((await call('GET /team')).json).toEqual({ ownerLabel: null });
  });

  it("answers for another team's id as for one that never existed", { timeout: 120_000 }, async () => {
    const theirs = apiClient((await makeDemo('Theirs')).token);
    const plan = (await theirs(`GET /plans/${(await theirs('GET /plans?q=prod-eu')).json.plans[0].id}`)).json;
    const addon = {
      name: 'Widgets',
      images: ['acme/widgets'],
      versions: [{ version: '1.4', kubernetes: '1.31+' }],
    };
    const hook = { kind: 'slack', target: (await allowedReceiver()).url };
    const { rollouts } = (await theirs('GET /rollouts')).json;
    const rollout = (await theirs(`GET /rollouts/${rollouts[0].id}`)).json;
    const ids: Record<string, string> = {
      'addons/{id}': (await theirs('POST /addons', addon)).json.id,
      'destinations/{id}': (await theirs('POST /destinations', hook)).json.id,
      'clusters/{name}': 'prod-eu',
      'plans/{id}': plan.id,
      'items/{item}': plan.hops[0].items[0].id,
      'hops/{hop}': plan.hops[0].id,
      'findings/{id}': (await theirs('GET /clusters/prod-eu/findings')).json.findings[0].id,
      'comments/{id}': (await theirs(`GET /plans/${plan.id}/comments`)).json.comments[0].id,
      'snapshots/{id}': (await theirs('GET /clusters/prod-eu/snapshots')).json.snapshots[0].id,
      'steps/{id}': (await theirs('GET /steps')).json.steps[0].id,
      'rollouts/{id}': rollout.id,
      'waves/{wave}': rollout.waves[0].id,
      'tasks/{task}': rollout.tasks[0].id,
    };
    const valid = {
      ...addon,
      to: '1.36',
      reached: '1.34.1',
      hop: '1.34',
      decision: 'affects',
      body: 'Mine',
      title: 'Mine',
      reason: 'Mine',
      snapshot: 1,
      file: 'a',
      node: 'a',
    };

    const call = await clientOf(await newTeam());
    await call('POST /clusters', CLUSTER);
    const ownPlan = (await call('POST /clusters/prod/plans', { to: '1.34' })).json.id;
    const events = await database().event.count();
    for (const { id, method, path, body } of ROUTES.filter(({ path }) => /^\/(?!entries).*\{/.test(path))) {
      const shape = typeof body === 'object' ? body.shape : null;
      const fields = shape
        ? Object.fromEntries(Object.entries(valid).filter(([key]) => key in shape))
        : undefined;
      const ask = (idOf: (key: string) => string | undefined) =>
        call(
          `${method} ${path.replace(/(\w+)\/\{\w+\}/g, (key, kind) => `${kind}/${idOf(key)}`)}?format=md`,
          fields,
        );
      const never = await ask(() => 'never');
      expect([id, never.status]).toEqual([id, 404]);
      expect([id, (await ask((key) => ids[key])).json]).toEqual([id, never.json]);
      // Their item or hop, under a plan of our own.
      if (/\{(item|hop)\}/.test(path))
        expect([id, (await ask((key) => (key === 'plans/{id}' ? ownPlan : ids[key]))).status]).toEqual([
          id,
          404,
        ]);
    }
    expect(await database().event.count()).toBe(events);
    expect((await call('GET /decisions')).json).toEqual({ decisions: [] });
  });

  it('keeps entries public, but for filters on decisions', async () => {
    const { status, json } = await apiClient()('GET /entries?limit=1');
    expect(status).toBe(200);
    expect(json.entries[0]).not.toHaveProperty('decision');
    expect((await apiClient()('GET /entries?decision=affects')).status).toBe(401);
  });
});

describe('a bad request', () => {
  it.each(['', '/nothing', '/plans/a%00b', '/clusters/%E0%A4%A', '/entries/x/y', '/entries/none'])(
    'for %s is a 404 problem',
    async (path) => {
      const { json, headers } = await apiClient()(`GET ${path}`);
      expect(json).toMatchObject({ status: 404, title: 'Not Found' });
      expect(headers.get('content-type')).toBe('application/problem+json');
    },
  );

  it('is told which methods a path takes', async () => {
    const { json, headers } = await apiClient()('DELETE /clusters');
    expect([json.status, headers.get('allow')]).toEqual([405, 'GET, POST']);
  });

  it.each([
    [{ ...CLUSTER, enviroment: 'prod' }, 400, /no field "enviroment".*environment/],
    [{ name: 'prod' }, 400, /version is missing/],
    [{ ...CLUSTER, version: 1.3 }, 400, /version: .*expected string/],
    [{ ...CLUSTER, version: 'latest' }, 400, /not a Kubernetes version/],
    [{ ...CLUSTER, name: 'a\0b' }, 400, /can't be stored/],
    [{ ...CLUSTER, owner: 'nobody@example.com' }, 404, /not in this team/],
    [[CLUSTER], 400, /Send a JSON object/],
    ['{"name": ', 400, /not valid JSON/],
    [{ ...CLUSTER, name: 'x'.repeat(2 ** 20) }, 413, /at most 1 MB/],
  ])('says what to do, and changes nothing (%#)', async (body, status, detail) => {
    const call = await clientOf(await newTeam());
    expect((await call('POST /clusters', body)).json).toMatchObject({
      status,
      detail: expect.stringMatching(detail),
    });
    expect((await call('GET /clusters')).json).toEqual({ clusters: [] });
  });
});

it('names every field that a route takes when it is sent another', async () => {
  const { json } = await (await clientOf(await newTeam()))('PATCH /plans/x/items/y', { assigned: 'me' });
  expect(json.detail).toMatch(/no field "assigned".*assignee\.$/);
});

it('reads JSON whatever the content type, and finds a cluster by any name', async () => {
  const call = await clientOf(await newTeam());
  const name = 'arn:aws:eks:eu-west-1:1:cluster/prod 100%';
  const form = { 'content-type': 'application/x-www-form-urlencoded' };
  expect((await call('POST /clusters', { name, version: 'v1.33.4-eks-2d5f260' }, form)).status).toBe(201);
  expect((await call(`GET /clusters/${encodeURIComponent(name)}`)).json).toMatchObject({
    name,
    version: '1.33.4',
    distribution: 'eks',
  });
});

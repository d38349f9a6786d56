import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { query } from '../lib/testing/external-postgres';
import { startReceiver } from '../lib/testing/receiver';
import { storedData } from '../lib/testing/stored-data';
import { makeDemo, signInTo } from './support/demo';
import { ACTIONS, API, apiAddress, CLUSTER, ENTRY, PAGES, type Ids } from './support/doors';
import { postgresOf } from './support/operator';
import { invitationLink, join } from './support/people';
import { expect, test } from './support/test';

/** Stands in the team's data, and in no address. */
const SECRET = 'kept-within-the-team';

interface Caller {
  cookie?: string;
  token?: string;
  /** The team that they name in an address or an action. */
  team: string;
}

const manifest = () =>
  JSON.parse(readFileSync('.next/server/server-reference-manifest.json', 'utf8')).node as Record<
    string,
    { exportedName: string }
  >;

test.use({ settings: { PILOTAGE_OUTBOUND_ALLOW: '127.0.0.1' } });

test('no page, action, route, export or stream gives a team away, or lets an outsider change it', async ({
  pilotage,
  newPage,
  atEnd,
}) => {
  test.slow();
  const database = postgresOf(pilotage).url();
  const receiver = await startReceiver();
  atEnd(receiver.close);

  async function send({ cookie, token }: Caller, method: string, path: string, body?: unknown, headers = {}) {
    const response = await fetch(pilotage.url + path, {
      method,
      redirect: 'manual',
      headers: {
        origin: pilotage.url,
        ...(cookie && { cookie }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const isStream = response.headers.get('content-type') === 'text/event-stream';
    return {
      status: response.status,
      text: isStream ? await response.body!.cancel().then(() => '') : await response.text(),
    };
  }
  const actionIds = new Map(Object.entries(manifest()).map(([id, { exportedName }]) => [exportedName, id]));
  async function act(caller: Caller, name: string, ...input: unknown[]) {
    const { text } = await send(caller, 'POST', '/notes/dependencies', input, {
      'next-action': actionIds.get(name),
      accept: 'text/x-component',
    });
    return JSON.parse(
      /^\w+:(\{"ok":.*)$/m.exec(text)?.[1] ?? JSON.stringify({ unreadable: text.slice(0, 300) }),
    );
  }
  async function callerOf(page: Page, team: string): Promise<Caller> {
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
    const { value: token } = await act({ cookie, team }, 'createTokenAction', team, {
      name: 'test',
      access: 'read-write',
    });
    const readOnly =
      token ??
      (await act({ cookie, team }, 'createTokenAction', team, { name: 'test', access: 'read-only' })).value;
    expect(readOnly).toBeTruthy();
    return { cookie, token: readOnly, team };
  }

  const [ours, theirs] = [await makeDemo(pilotage), await makeDemo(pilotage)];
  const { team } = ours;
  const [ownerPage, otherPage] = [await newPage(), await newPage()];
  await signInTo(ownerPage, pilotage.url, ours);
  await signInTo(otherPage, pilotage.url, theirs);
  const [owner, otherAtHome] = [await callerOf(ownerPage, team), await callerOf(otherPage, theirs.team)];
  const [viewerPage, leaverPage] = [
    await join(await newPage(), ownerPage, 'Viewer'),
    await join(await newPage(), ownerPage),
  ];
  const [viewer, removed] = [await callerOf(viewerPage, team), await callerOf(leaverPage, team)];
  await invitationLink(ownerPage);
  for (const page of [ownerPage, otherPage, viewerPage, leaverPage]) await page.close();

  const api = async (method: string, path: string, body?: unknown) =>
    JSON.parse((await send(owner, method, `/api/v1${path}`, body)).text);
  const idOf = async (sql: string): Promise<string> => (await query(database, sql))[0].id;
  await api('POST', '/clusters', {
    name: CLUSTER,
    version: '1.31.1',
    distribution: 'kubeadm',
    environment: SECRET,
  });
  await api('POST', `/clusters/${CLUSTER}/snapshots`, {
    apiVersion: 'flowcontrol.apiserver.k8s.io/v1beta3',
    kind: 'FlowSchema',
    metadata: { name: SECRET },
  });
  await api('PATCH', '/team', { ownerLabel: 'team' });
  await api('POST', `/clusters/${CLUSTER}/snapshots`, {
    apiVersion: 'v1',
    kind: 'Namespace',
    metadata: { name: SECRET, labels: { team: CLUSTER } },
  });
  await act(owner, 'createOwnerLinkAction', team, { name: CLUSTER });
  await api('PUT', `/entries/${ENTRY}/decision`, { decision: 'affects', reason: SECRET });
  const plan = await api('POST', `/clusters/${CLUSTER}/plans`, { to: '1.33' });
  const rollout = await api('POST', '/rollouts', {
    name: SECRET,
    to: '1.33',
    waves: [{ name: SECRET, clusters: [CLUSTER] }],
  });
  const clusterId = await idOf(`SELECT id FROM "Cluster" WHERE name = '${CLUSTER}'`);
  const user = await idOf(`SELECT id FROM "User" WHERE email = '${ours.email}'`);
  const ids: Ids = {
    team,
    user,
    cluster: clusterId,
    plan: plan.id,
    hop: plan.hops[0].id,
    rollout: rollout.id,
    wave: rollout.waves[0].id,
    task: rollout.tasks[0].id,
    line: (await api('GET', `/rollouts/${rollout.id}/review`)).lines[0].id,
    item: plan.hops[0].items[0].id,
    comment: (await api('POST', `/entries/${ENTRY}/comments`, { body: SECRET })).id,
    addon: (await api('POST', '/addons', { name: SECRET, charts: ['widgets'] })).id,
    destination: (
      await api('POST', '/destinations', {
        kind: 'slack',
        name: SECRET,
        target: receiver.url,
        events: ['hop.signed_off'],
      })
    ).id,
    step: (await api('POST', '/steps', { title: SECRET })).id,
    undo: (
      await act(owner, 'changeItemAction', team, { itemId: plan.hops[0].items[0].id, due: '2030-01-01' })
    ).value.undoId,
    snapshot: await idOf(`SELECT id FROM "Snapshot" WHERE "clusterId" = '${clusterId}'`),
    finding: await idOf(`SELECT id FROM "Finding" WHERE "clusterId" = '${clusterId}'`),
    link: await idOf(`SELECT id FROM "SecretLink" WHERE name = '${CLUSTER}'`),
    invitation: await idOf(`SELECT id FROM "Invitation" WHERE "closedAt" IS NULL`),
    token: await idOf(`SELECT id FROM "ApiToken" WHERE "createdById" = '${user}'`),
  };
  await api('PATCH', `/destinations/${ids.destination}`, { paused: true });
  expect(Object.values(ids)).not.toContain(undefined);
  expect(
    await act(
      owner,
      'removeMemberAction',
      team,
      await idOf(`SELECT id FROM "User" WHERE name = 'Test Member'`),
    ),
  ).toMatchObject({ ok: true });

  await test.step('the tables name every way in', async () => {
    const files = readdirSync('app', { recursive: true, encoding: 'utf8' }).filter((file) =>
      /(^|\/)(page\.tsx|route\.ts)$/.test(file),
    );
    expect.soft(Object.keys(PAGES(ids)).sort()).toEqual(files.sort());
    expect.soft(Object.keys(ACTIONS(ids)).sort()).toEqual([...actionIds.keys()].sort());
    const { paths } = await api('GET', '/openapi.json');
    const operations = Object.entries<object>(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace('/api/v1', '')}`),
    );
    expect.soft(Object.keys(API).sort()).toEqual(operations.sort());
  });

  const waitingJobs = async () => (await query(database, 'SELECT FROM graphile_worker.jobs')).length;
  await expect.poll(waitingJobs).toBe(0);
  const stored = async () => {
    const { ApiToken, ...tables } = await storedData(database, ['RateLimit']);
    return {
      ...tables,
      ApiToken: ApiToken!.map((row) => JSON.stringify({ ...(row as object), lastUsedAt: null })).sort(),
    };
  };
  const before = await stored();

  const outsiders = {
    nobody: { team },
    'another team': { ...otherAtHome, team },
    'a removed member': removed,
  };
  const check = (
    what: string,
    { status, text }: { status: number; text: string },
    statuses: number[],
    mayRead = false,
  ) => {
    expect.soft(statuses, `${what} answered ${status}`).toContain(status);
    if (!mayRead)
      expect
        .soft(text.includes(SECRET) || text.includes(ours.email), `${what} shows the team's data`)
        .toBe(false);
  };

  await test.step('pages, exports and streams', async () => {
    for (const [kind, address] of Object.values(PAGES(ids))) {
      const [path = '', method = 'GET'] = address.split(' ').reverse();
      const open = (caller: Caller) =>
        send(
          { ...caller, token: undefined },
          method,
          path.replace(`/teams/${team}`, `/teams/${caller.team}`),
        );
      const isTeams = /^(read|write)/.test(kind);
      const refused = isTeams || kind === 'link' || method === 'POST' ? [307, 401, 403, 404] : [200, 307];
      for (const [who, caller] of Object.entries(outsiders))
        check(`${address} as ${who}`, await open(caller), refused);
      if (kind.endsWith('-id')) check(`${address} from another team's home`, await open(otherAtHome), [404]);
      if (isTeams)
        check(`${address} as a viewer`, await open(viewer), kind.startsWith('read') ? [200] : [403], true);
    }
    expect(
      (await send({ ...viewer, token: undefined }, 'GET', `/notes/${ENTRY}?team=${team}`)).text,
    ).toContain(SECRET);
  });

  await test.step('actions', async () => {
    for (const [name, [kind, ...input]] of Object.entries(ACTIONS(ids))) {
      const isTeams = kind === 'own' || kind.startsWith('write');
      const callers: Record<string, Caller> = {
        ...(kind === 'self' ? { nobody: outsiders.nobody } : outsiders),
        ...(kind !== 'self' && kind !== 'own' && { 'a viewer': viewer }),
        ...(kind === 'write-id' && { 'another team, at home': otherAtHome }),
      };
      for (const [who, caller] of Object.entries(callers)) {
        const outcome = await act(
          { ...caller, token: undefined },
          name,
          ...(isTeams ? [caller.team] : []),
          ...input,
        );
        expect.soft(outcome, `${name} as ${who}`).toMatchObject({
          ok: false,
          code: expect.stringMatching(/^(unauthenticated|forbidden|not-found)$/),
        });
      }
    }
  });

  await test.step('the API', async () => {
    for (const [operation, [kind, body]] of Object.entries(API)) {
      const [method = '', template = ''] = operation.split(' ');
      const call = (caller: Caller) => send(caller, method, apiAddress(template, ids), body);
      const isPublic = kind === 'public';
      check(`${operation} with only a cookie`, await call({ ...owner, token: undefined }), [
        isPublic ? 200 : 401,
      ]);
      check(`${operation} as a removed member`, await call(removed), isPublic ? [200, 401] : [401]);
      check(`${operation} as a viewer`, await call(viewer), [method === 'GET' ? 200 : 403], true);
      if (kind !== 'write')
        check(`${operation} as another team`, await call(otherAtHome), [kind.endsWith('-id') ? 404 : 200]);
    }
  });

  expect(await waitingJobs()).toBe(0);
  expect(await stored()).toEqual(before);
});

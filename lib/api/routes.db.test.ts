import { beforeAll, expect, it } from 'vitest';
import { notifyOfEvent } from '@/lib/activity/notify';
import { NO_SNAPSHOT } from '@/lib/findings/not-checked';
import { database } from '@/lib/platform/database/client';
import { answered, apiClient, clientOf, readUploadsInPlace } from '@/lib/testing/api';
import { loadChangelogs } from '@/lib/testing/catalog';
import { list, live } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import { allowedReceiver } from '@/lib/testing/destinations';
import { loadBuiltIns, noteId } from '@/lib/testing/plans';
import { newMember, newTeam } from '@/lib/testing/teams';
import { ROUTES } from './table';

readUploadsInPlace();
freshDatabase();
beforeAll(async () => (await loadBuiltIns(), await loadChangelogs()), 60_000);

const pod = (spec: object) =>
  list(live('v1', 'Pod/web/docs', { spec: { containers: [], ...spec }, status: { phase: 'Succeeded' } }));
const GIT_REPO = pod({ volumes: [{ name: 'pages', gitRepo: { repository: 'https://example.com/a.git' } }] });

/** A team whose cluster is planned from 1.31.1 to 1.33. */
async function planned() {
  const owner = await newTeam();
  const call = await clientOf(owner);
  await call('POST /clusters', { name: 'prod', version: '1.31.1', distribution: 'kubeadm' });
  const plan = (await call('POST /clusters/prod/plans', { to: '1.33' })).json;
  const at = `/plans/${plan.id}`;
  const items = async (hop: number) => (await call(`GET ${at}`)).json.hops[hop].items;
  return {
    owner,
    call,
    plan,
    at,
    items,
    json: async (line: string, body?: unknown) => (await call(line, body)).json,
  };
}

it('serves entries and releases to anyone', async () => {
  const json = async (line: string) => (await apiClient()(line)).json;
  const page = await json('GET /entries?from=1.32.1&to=1.33&pr=900301');
  expect(page).toMatchObject({ total: 1, next: null });
  expect(page.entries).toMatchObject([
    {
      type: 'note',
      release: '1.33.0',
      prs: [900301],
      urgent: false,
      attention: 'routine',
      alreadyIn: '1.32.1',
    },
  ]);
  expect((await json(`GET /entries/${page.entries[0].id}`)).text).toContain('mooring');
  expect((await json('GET /entries?limit=501')).detail).toContain('500');
  expect((await json('GET /entries?from=1.33&to=1.31')).detail).toContain('backwards');
  expect((await json('GET /products')).products).toContainEqual({ id: 'keda', name: 'KEDA', kind: 'addon' });
  expect(await json('GET /entries?product=keda&from=v2.14.0&to=2.15')).toMatchObject({
    total: 0,
    missing: ['2.15.0'],
  });
  expect((await json('GET /releases?minor=1.32')).releases.at(-1)).toMatchObject({ version: '1.32.0' });
  expect((await json('GET /support?distribution=k3s')).support.at(-1)).toMatchObject({ state: 'ended' });
  expect(await json('GET /dependencies?from=1.31&to=1.33')).toHaveProperty('dependencies');
});

it('says what was not checked wherever an empty list could pass for all clear', async () => {
  const { call, json, at } = await planned();
  expect(await json('GET /dependencies?from=1.33&to=1.34.0')).toMatchObject({ missing: ['1.34.0'] });
  expect((await json(`GET ${at}/review`)).hops[0].notChecked).toContainEqual(NO_SNAPSHOT);
  expect(await json('GET /fleet/blockers')).toEqual({ blockers: [], unchecked: 1 });
  await call('POST /clusters/prod/snapshots', pod({}));
  expect((await json('GET /fleet/blockers')).unchecked).toBe(0);
  await database().inventory.updateMany({ data: { takenAt: new Date(0) } });
  expect((await json('GET /fleet/blockers')).unchecked).toBe(1);
});

it('puts what affects us on the checklist, for the team or one cluster', async () => {
  const { call, json, at, items } = await planned();
  const entryId = await noteId('1.32.0', 900200);
  const decision = `/entries/${entryId}/decision`;
  const onList = expect.objectContaining({ entryId, status: 'open' });

  expect(await json(`PUT ${decision}`, { decision: 'affects' })).toMatchObject({
    decision: 'affects',
    revision: 1,
  });
  expect(await items(0)).toContainEqual(onList);
  expect((await json('GET /entries?decision=affects')).entries).toMatchObject([{ id: entryId }]);
  expect((await json(`GET /entries/${entryId}`)).decision).toMatchObject({ decision: 'affects' });
  expect((await call(`PUT ${decision}`, { decision: 'unsure', revision: 0 })).status).toBe(409);
  expect((await call(`PUT ${decision}`, { decision: 'unsure', cluster: 'other' })).status).toBe(404);

  await call(`PUT ${decision}`, { decision: 'unaffected', cluster: 'prod', reason: 'Not set here' });
  expect(await items(0)).not.toContainEqual(onList);
  expect((await json('GET /decisions?cluster=prod')).decisions).toMatchObject([{ reason: 'Not set here' }]);
  await call(`DELETE ${decision}?cluster=prod`);
  expect(await json(`GET ${decision}?cluster=prod`)).toMatchObject({
    decision: null,
    inForce: { decision: 'affects' },
  });

  const undecided = async () => (await json(`GET ${at}/review`)).hops[0].undecided;
  const before = await undecided();
  expect(await json('PATCH /decisions', { decisions: [{ entryId, decision: null }] })).toEqual({
    decisions: [],
  });
  expect(await undecided()).toBe(before + 1);
});

it('keeps a thread on an entry, a plan and an item', async () => {
  const { owner, call, json, at, plan } = await planned();
  const teammate = await clientOf(await newMember(owner));
  for (const subject of [
    `/entries/${await noteId('1.32.0', 900200)}`,
    at,
    `${at}/items/${plan.hops[0].items[0].id}`,
  ]) {
    const { id } = await json(`POST ${subject}/comments`, { body: 'First' });
    expect((await teammate(`PATCH /comments/${id}`, { body: 'Theirs' })).status).toBe(403);
    await call(`PATCH /comments/${id}`, { body: 'Second' });
    expect((await json(`GET ${subject}/comments`)).comments).toMatchObject([
      { id, body: 'Second', edited: true },
    ]);
    await call(`DELETE /comments/${id}`);
    expect(await json(`GET ${subject}/comments`)).toEqual({ comments: [] });
  }
});

it('ticks and assigns items, and tells the assignee', async () => {
  const { owner, call, json, at } = await planned();
  const teammate = await clientOf(await newMember(owner));
  const { id: assigneeId, email } = (await json('GET /members')).members[1];
  const item = `${at}/items/${(await json(`POST ${at}/items`, { title: 'Tell support', hop: '1.33' })).id}`;

  expect((await call(`PATCH ${item}`, { status: 'skipped' })).status).toBe(400);
  await call(`PATCH ${item}`, {
    status: 'blocked',
    reason: 'Holiday',
    assignee: email.toUpperCase(),
    due: '2027-03-01',
  });
  expect(await json(`GET ${item}`)).toMatchObject({
    status: 'blocked',
    due: '2027-03-01',
    assignee: { email },
  });
  expect((await teammate('GET /fleet')).json.myItems).toMatchObject([{ title: 'Tell support', hop: '1.33' }]);

  const event = await database().event.findFirstOrThrow({
    where: { teamId: owner.teamId, kind: 'item.changed' },
  });
  await notifyOfEvent(owner.teamId, Number(event.id));
  await teammate('PATCH /inbox', { ids: [(await teammate('GET /inbox')).json.notifications[0].id] });
  expect((await teammate('GET /inbox')).json.notifications).toMatchObject([
    { kind: 'assignment', read: true },
  ]);

  expect(await json(`PATCH ${item}`, { status: 'done' })).toMatchObject({ assignee: { id: assigneeId } });
  expect((await call(`PATCH ${item}`, { status: 'open', revision: 1 })).status).toBe(409);
  expect(await json(`PATCH ${item}`, { assignee: null, due: null })).toMatchObject({
    status: 'done',
    assignee: null,
  });
});

it('reports findings as `check` does, and follows them in the checklist', async () => {
  const { call, json, items } = await planned();
  const report = () => json('GET /clusters/prod/findings');
  const statuses = async () =>
    (await items(1)).flatMap((item: { status: string; finding: unknown }) =>
      item.finding ? item.status : [],
    );
  expect(await report()).toMatchObject({ from: '1.31.1', to: '1.33', verdict: 'incomplete', findings: [] });

  const uploaded = await json('POST /clusters/prod/snapshots?name=pods.json', GIT_REPO);
  expect(uploaded).toMatchObject({
    verdict: 'blocked',
    url: expect.stringMatching(/^http:..pilotage.test.*\/prod$/),
  });
  const [finding] = uploaded.findings;
  expect(finding).toMatchObject({
    severity: 'blocker',
    breaksIn: '1.33',
    evidence: [{ object: 'Pod/web/docs', file: 'pods.json' }],
  });
  expect((await json(`GET /entries/${finding.entryId}/clusters`)).clusters).toMatchObject([{ name: 'prod' }]);
  expect((await json('GET /fleet/blockers')).blockers).toMatchObject([
    { clusters: [{ name: 'prod', hop: '1.33' }] },
  ]);

  await call(`PUT /findings/${finding.id}/dismissal`, { reason: 'To be deleted' });
  expect(await report()).toMatchObject({ verdict: 'attention', dismissed: [{ id: finding.id }] });
  expect(await statuses()).toEqual(['skipped']);
  await call(`DELETE /findings/${finding.id}/dismissal`);
  expect(await statuses()).toEqual(['open']);

  const form = new FormData();
  const service = live('v1', 'Service/web/docs', {
    metadata: { annotations: { 'service.kubernetes.io/topology-mode': 'Auto' } },
  });
  form.append('files', new File([JSON.stringify(pod({}))], 'pods.json'));
  form.append('files', new File([JSON.stringify(service)], 'service.json'));
  const after = await json('POST /clusters/prod/snapshots?complete=true', form);
  expect(after).toMatchObject({
    fixed: [{ id: finding.id }],
    snapshot: { complete: true, files: { length: 2 } },
  });
  expect((await json('GET /clusters/prod/snapshots')).snapshots).toHaveLength(2);

  const warning = after.findings.find(({ type }: { type: string }) => type === 'hazard');
  await call(`PUT /findings/${warning.id}/acceptance`);
  expect((await statuses()).sort()).toEqual(['done', 'open']);
  await call(`DELETE /findings/${warning.id}/acceptance`);
  expect(await statuses()).toEqual(['done']);
  expect((await call('POST /clusters/prod/snapshots', 'Dear diary')).status).toBe(400);
});

it("keeps a thread for an add-on's finding, and for no other", async () => {
  const { call, json } = await planned();
  const pilot = live('v1', 'Pod/mesh/pilot', {
    spec: {
      containers: [{ name: 'pilot', image: 'istio/pilot:1.24.2' }],
      volumes: [{ name: 'site', gitRepo: {} }],
    },
  });
  const { findings, addons } = await json('POST /clusters/prod/snapshots', pilot);
  expect(addons).toMatchObject([{ product: 'istio', version: '1.24.2' }]);
  const threadOf = (type: string) =>
    `/findings/${findings.find((each: { type: string }) => each.type === type).id}/comments`;
  await call(`POST ${threadOf('addon')}`, { body: 'Canary first.' });
  expect((await json(`GET ${threadOf('addon')}`)).comments).toMatchObject([{ body: 'Canary first.' }]);
  expect((await call(`POST ${threadOf('hazard')}`, { body: 'Here?' })).status).toBe(400);
});

it("asks whose a node's file is, and removes snapshots", async () => {
  const { call, json } = await planned();
  const at = '/clusters/prod/snapshots';
  const flags = (gates: string) => `KUBELET_KUBEADM_ARGS="--feature-gates=${gates}"`;
  await call(`POST ${at}?name=flags.env`, flags('AppArmor=true'));
  const mended = await json(`POST ${at}?name=flags.env&node=W-1`, flags(''));
  expect(mended).toMatchObject({ verdict: 'blocked', fixed: [] });
  expect(mended.findings[0].evidence).toMatchObject([{ lastSeenAt: expect.stringMatching(/^2\d{3}-/) }]);

  const [{ snapshot, file }] = (await json(`GET ${at}`)).nameless;
  const named = await json('PATCH /clusters/prod/node-files', { snapshot, file, node: 'w-1' });
  expect(named.fixed).toMatchObject([{ name: 'AppArmor' }]);

  expect((await call(`DELETE ${at}/${mended.snapshot.id}`)).status).toBe(204);
  expect((await json('GET /clusters/prod/findings')).findings[0].evidence).toMatchObject([{ node: 'w-1' }]);
  expect((await call(`DELETE ${at}/${mended.snapshot.id}`)).status).toBe(404);
  await call(`DELETE ${at}`);
  expect((await call('DELETE /clusters/prod/collector')).status).toBe(204);
  expect(await json('GET /clusters/prod/findings')).toMatchObject({
    verdict: 'incomplete',
    findings: [],
    fixed: [],
    takenAt: null,
  });
});

it('puts a patch hop first, and undoes its sign-off', async () => {
  const { call, json, at } = await planned();
  const targets = (plan: { hops: { to: string }[] }) => plan.hops.map(({ to }) => to);
  expect(targets(await json(`PUT ${at}/patch-hop`, { to: '1.31.4' }))).toEqual(['1.31.4', '1.32', '1.33']);
  await call(`POST ${at}/hops/1.31/sign-off`, { reached: '1.31.4', note: 'Urgent' });
  expect((await json('GET /clusters/prod')).version).toBe('1.31.4');
  expect((await call(`DELETE ${at}/hops/1.31/sign-off`)).status).toBe(204);
  expect((await json('GET /clusters/prod')).version).toBe('1.31.1');
  expect(targets(await json(`PUT ${at}/patch-hop`, { to: null }))).toEqual(['1.32', '1.33']);
});

it('retargets, signs off, exports and cancels a plan', async () => {
  const { call, json, at, plan } = await planned();
  expect(plan.hops.map(({ to }: { to: string }) => to)).toEqual(['1.32', '1.33']);
  expect((await call('POST /clusters/prod/plans', { to: '1.34' })).status).toBe(409);
  expect((await json('GET /clusters/prod/targets')).targets[1].minor).toBe('1.32');
  expect((await json(`PATCH ${at}`, { to: '1.34' })).hops).toHaveLength(3);

  expect((await json(`POST ${at}/hops/1.32/sign-off`, { reached: '1.32.2' })).detail).toContain('reason');
  await call(`POST ${at}/hops/${plan.hops[0].id}/sign-off`, { reached: '1.32.2', note: 'Tried on staging' });
  expect((await json('GET /clusters/prod')).version).toBe('1.32.2');
  expect((await call(`GET ${at}/export?format=md&hop=1.32`)).text).toContain('Tried on staging');
  expect((await call('GET /fleet/export?format=csv')).text).toContain('prod');
  expect((await call(`GET ${at}/export?format=pdf`)).status).toBe(400);

  await call(`POST ${at}/cancel`);
  expect(await json('GET /plans')).toEqual({ plans: [] });
  expect((await json('GET /clusters/prod/plans')).plans).toMatchObject([
    { id: plan.id, status: 'cancelled' },
  ]);
  expect((await json(`GET ${at}/history`)).events[0].kind).toBe('plan.cancelled');
});

it('adds, plans and archives many clusters', async () => {
  const { call, json } = await planned();
  const edge = {
    name: 'edge',
    version: 'v1.32.1+k3s1',
    labels: ['shops'],
    owner: (await json('GET /team')).maker.id,
  };
  expect((await call('POST /fleet/clusters', { clusters: [edge, edge] })).status).toBe(400);
  expect((await json('POST /fleet/clusters', { clusters: [edge] })).clusters).toMatchObject([
    { distribution: 'k3s', owner: { name: 'Test Owner' } },
  ]);
  await call('POST /fleet/clusters', { clusters: 'name,version\nlab,1.32.2\n' });
  expect(await json('POST /plans', { clusters: ['edge', 'lab', 'prod'], to: '1.33' })).toMatchObject({
    plans: { length: 2 },
    skipped: [{ cluster: 'prod' }],
  });
  await call('PATCH /clusters/lab', { archived: true });
  expect((await json('GET /clusters?archived=false')).clusters).toMatchObject([
    { name: 'edge' },
    { name: 'prod' },
  ]);
  expect((await json('GET /clusters?archived=true')).clusters).toMatchObject([{ name: 'lab' }]);
  expect((await json('GET /fleet?label=shops')).clusters).toMatchObject([
    { health: null, plan: { to: '1.33' } },
  ]);
});

it("keeps a team's own add-ons, and names a cluster that the matrix knows nothing of", async () => {
  const { call, json } = await planned();
  const { id } = await json('POST /addons', { name: 'Widgets', charts: ['widgets'] });
  await call(`PUT /addons/${id}`, { name: 'Widgets', charts: 'widgets', versions: 'v1.4: 1.30+' });
  expect((await json('GET /addons')).addons).toMatchObject([
    { versions: [{ version: '1.4', kubernetes: '>=1.30' }], revision: 2 },
  ]);
  await call(`DELETE /addons/${id}`);
  expect(await json('GET /addons')).toEqual({ addons: [] });
  expect(await json('GET /fleet/addons')).toMatchObject({ addons: [], unchecked: ['prod'] });
  expect((await call('GET /fleet/addons/export')).status).toBe(200);
});

it('gives an owner of workloads their findings, and filters the fleet by them', async () => {
  const { call, json } = await planned();
  await call('POST /clusters', { name: 'dev', version: '1.32.1', distribution: 'kubeadm' });
  expect(await json('PATCH /team', { ownerLabel: 'team' })).toMatchObject({ ownerLabel: 'team' });
  expect((await call('PATCH /team', { ownerLabel: "it's" })).status).toBe(400);
  const metadata = { name: 'shop', labels: { team: 'payments' } };
  await call('POST /clusters/dev/snapshots', { apiVersion: 'v1', kind: 'Namespace', metadata });
  expect((await json('GET /owners')).owners).toMatchObject([
    { name: 'payments', blockers: 0, clusters: ['dev'] },
  ]);

  await call('PATCH /owners', { namespace: 'shop', owner: 'Tills / EU', cluster: 'dev' });
  expect((await call('GET /owners/Tills%20%2F%20EU/export?format=md')).text).toContain('Tills / EU');
  expect((await call('GET /owners/payments/export?format=md')).status).toBe(404);
  const found = async (filter: string) =>
    (await json(`GET /fleet?${filter}`)).clusters.map(({ name }: { name: string }) => name);
  for (const filter of ['owner=Tills+/+EU', 'version=1.32', 'version=v1.32.1'])
    expect(await found(filter)).toEqual(['dev']);
  for (const filter of ['owner=payments', 'version=1.3', 'version=1.32.10'])
    expect(await found(filter)).toEqual([]);
  expect((await call('GET /fleet/export?format=md&owner=Tills+/+EU')).text).toContain('## 1 cluster');
});

it("puts a team's step in its plans", async () => {
  const { call, json, items } = await planned();
  const { id } = await json('POST /steps', { title: 'Page the on-call' });
  await call(`PUT /steps/${id}`, { title: 'Warn the on-call', phase: 'preflight' });
  expect(await items(0)).toContainEqual(
    expect.objectContaining({ title: 'Warn the on-call', phase: 'preflight' }),
  );
  const change = await json('POST /steps', { standard: 'control-plane', commands: ['make upgrade TO={to}'] });
  expect((await json('GET /clusters/prod/playbook?to=1.33')).steps).toContainEqual(
    expect.objectContaining({ key: 'control-plane', commands: ['make upgrade TO=1.33'] }),
  );
  await call(`DELETE /steps/${change.id}?revision=1`);
  await call(`DELETE /steps/${id}`);
  expect(await json('GET /steps')).toEqual({ steps: [] });
});

it('takes two clusters through a rollout', async () => {
  const { call, json, plan } = await planned();
  await call('POST /clusters', { name: 'dev', version: '1.31.1', distribution: 'kubeadm' });
  await call('POST /clusters/dev/snapshots', GIT_REPO);
  const waves = ['dev', 'prod'].map((name) => ({ name, clusters: [name] }));
  const made = await json('POST /rollouts', { name: 'Spring', to: '1.33', waves });
  const at = `/rollouts/${made.id}`;
  expect(made.waves).toMatchObject([
    { state: 'ready' },
    { state: 'waiting', clusters: [{ planId: plan.id }] },
  ]);

  const [{ lines }, entryId] = [await json(`GET ${at}/review`), await noteId('1.33.0', 900300)];
  const line = lines.find((each: { entryId: string }) => each.entryId === entryId);
  const blocker = lines.find((each: { clusters: { blocks: boolean }[] }) =>
    each.clusters.some(({ blocks }) => blocks),
  );
  await call(`PUT ${at}/lines/${line.id}/decision`, { decision: 'affects', revision: line.revision });
  await call(`PUT ${at}/lines/${blocker.id}/dismissal`, {
    reason: 'Retired.',
    fingerprint: blocker.fingerprint,
  });
  expect(await json(`PATCH ${at}/tasks/${line.id}`, { status: 'done', clusters: ['dev'] })).toMatchObject({
    entryId,
    total: 2,
    settled: 1,
  });
  const own = await json(`POST ${at}/tasks`, { hop: '1.32', title: 'Ring the bell' });
  await call(`POST ${at}/tasks/${own.id}/comments`, { body: 'Twice.', clusters: ['dev'] });
  expect((await json(`GET ${at}/tasks/${own.id}/comments`)).comments).toMatchObject([{ writtenFor: 'dev' }]);

  await call(`PUT ${at}/waves/prod/early-start`, { reason: 'A CVE.' });
  const signOff = { hop: '1.32', reached: '1.32.2', note: 'In a hurry.' };
  expect(await json(`POST ${at}/waves/prod/sign-off`, signOff)).toEqual({ done: ['prod'], refused: [] });
  expect(JSON.parse((await call(`GET ${at}/export?format=json`)).text).rollout.waves).toHaveLength(2);
  expect((await call(`GET ${at}/waves/prod/change-request`)).text).toContain('A CVE.');
  await call(`PATCH ${at}`, { name: 'Summer' });
  expect((await json(`GET ${at}`)).waves[1]).toMatchObject({
    state: 'running',
    clusters: [{ version: '1.32.2' }],
  });
  await call(`POST ${at}/cancel`);
  expect((await json('GET /rollouts')).rollouts).toMatchObject([{ name: 'Summer', status: 'cancelled' }]);
});

it('adds, tests, pauses and removes a destination', async () => {
  const [call, { url, got }] = [await clientOf(await newTeam()), await allowedReceiver()];
  const { id, secret, events } = (await call('POST /destinations', { kind: 'webhook', target: url })).json;
  expect([secret, events]).toEqual([
    expect.stringMatching(/^whsec_/),
    expect.arrayContaining(['finding.blocker']),
  ]);
  expect([(await call(`POST /destinations/${id}/test`)).json.delivered, got.length]).toEqual([true, 1]);
  expect((await call(`GET /destinations/${id}/deliveries`)).json.deliveries).toMatchObject([
    { type: 'test' },
  ]);
  expect((await call(`PATCH /destinations/${id}`, { paused: true })).json.paused).toBe(true);
  await call(`DELETE /destinations/${id}`);
  expect((await call('GET /destinations')).json).toEqual({ destinations: [] });
});

it('serves metrics to a read-only token', async () => {
  const { headers, text } = await (await clientOf((await planned()).owner, 'read-only'))('GET /metrics');
  expect(headers.get('content-type')).toBe('text/plain; version=0.0.4; charset=utf-8');
  expect(text).toContain('pilotage_cluster_verdict{cluster="prod",verdict="unchecked"} 1\n');
});

it('has, by now, checked a real reply of every route against the OpenAPI document', () => {
  expect(ROUTES.map((route) => route.id).filter((id) => !answered.has(id))).toEqual([]);
});

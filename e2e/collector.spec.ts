import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { startForwardProxy } from '../lib/testing/forward-proxy';
import { hasKubeBinaries, startKubeApiServer, type KubeApiServer } from '../lib/testing/kube-apiserver';
import { makeDemo, signInTo, type Demo } from './support/demo';
import type { Installation } from './support/installation';
import { expect, test } from './support/test';
import { tlsProxy } from './support/tls-proxy';

test.skip(!hasKubeBinaries, 'It needs kube-apiserver, etcd, kubectl and helm.');
test.slow();

function apiOf({ url }: Installation, { token }: Demo) {
  return async (to: string, init: RequestInit = {}) =>
    (await fetch(`${url}/api/v1${to}`, { headers: { authorization: `Bearer ${token}` }, ...init })).json();
}

test('`--all-contexts` enrols each cluster once, whatever the others do, and keeps their names', async ({
  pilotage,
  atEnd,
}) => {
  const [a, b] = await Promise.all([startKubeApiServer(), startKubeApiServer()]);
  for (const kube of [a, b]) atEnd(kube.stop);
  async function broken(listener: RequestListener) {
    const server = createServer(listener).listen(0, '127.0.0.1');
    atEnd(() => server.close().closeAllConnections());
    await once(server, 'listening');
    return { server: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  }
  const accessTo = ({ kubeconfig }: KubeApiServer, name = 'admin') => {
    const { clusters, users } = JSON.parse(readFileSync(kubeconfig, 'utf8'));
    return [clusters[0].cluster, users.find((user: { name: string }) => user.name === name).user] as const;
  };
  const [[clusterA, adminA], [clusterB, adminB]] = [accessTo(a), accessTo(b)];
  const plugin = (script: string) => ({
    exec: { apiVersion: 'client.authentication.k8s.io/v1', command: 'sh', args: ['-c', script] },
  });
  const namespaces = { kind: 'NamespaceList', items: [{ metadata: { name: 'kube-system', uid: 'stalls' } }] };
  const greetings: Record<string, object> = {
    '/api/v1/namespaces?limit=250': namespaces,
    '/version': {},
    '/apis': {},
  };

  // Each is a file of its own, in which the cluster and the user have kubeadm's names.
  const contexts: [name: string, cluster: object, user?: object][] = [
    ['hangs', await broken(() => undefined)],
    [
      'stalls',
      await broken(
        ({ url = '' }, response) => greetings[url] && response.end(JSON.stringify(greetings[url])),
      ),
    ],
    ['resets', await broken(({ socket }) => socket.resetAndDestroy())],
    ['expired', clusterA, { token: 'expired' }],
    ['signed-out', clusterA, plugin('echo Sign in first. >&2; exit 3')],
    ['waits', clusterA, plugin('sleep 20; true')],
    ['kubernetes-admin@kubernetes', clusterA, adminA],
    ['kubernetes-admin@kubernetes', clusterB, adminB],
    ['arn:aws:eks:eu-west-1:111122223333:cluster/shop', clusterB, adminB],
    ['guest', ...accessTo(b, 'nobody')],
  ];
  const files = contexts.map(([name, cluster, user], index) => {
    const file = path.join(a.folder, `config-${index}`);
    const config = {
      clusters: [{ name: 'kubernetes', cluster }],
      users: [{ name: 'kubernetes-admin', user }],
      contexts: [{ name, context: { cluster: 'kubernetes', user: 'kubernetes-admin' } }],
    };
    writeFileSync(file, JSON.stringify(config));
    return file;
  });

  const demo = await makeDemo(pilotage);
  const api = apiOf(pilotage, demo);
  const enrol = async (some: string[], token = demo.token) => {
    const env = { KUBECONFIG: some.join(':'), PILOTAGE_URL: pilotage.url, PILOTAGE_TOKEN: token };
    const { stdout, ...rest } = await pilotage.run(
      ['collect', '--all-contexts', '--push', '--timeout=8'],
      env,
    );
    const rows = stdout
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(/ {2,}/));
    return { ...rest, results: rows.map(([, cluster, , result]) => `${cluster} ${result}`) };
  };
  // The second was added by hand, under the name of its later context.
  const [nameA, nameB] = [`kubernetes-127.0.0.1-${new URL(clusterA.server).port}`, 'shop'];
  await api('/clusters', { method: 'POST', body: JSON.stringify({ name: nameB, version: '1.30' }) });

  expect(await enrol(files, 'revoked')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^\S+ does not accept PILOTAGE_TOKEN/),
  });
  const first = await enrol(files);
  expect(first.results).toEqual(
    [
      /^- failed: .*ETIMEDOUT/,
      /^- failed: The cluster stopped answering/,
      /^- failed: .*ECONNRESET/,
      /^- failed: .*not accept these credentials/,
      /^- failed: .*exit code 3/,
      /^- failed: .*no answer in time/,
      `^${nameA} added`,
      `^${nameB} pushed`,
      `^${nameB} same cluster as kubernetes-admin@kubernetes`,
      `^${nameB} same cluster as kubernetes-admin@kubernetes`,
    ].map((result) => expect.stringMatching(result)),
  );
  expect(first.code).toBe(1);
  expect(first.stderr).toMatch(/^signed-out: Sign in first\.$[^]*^\[10\/10\] [^]*^6 of 10 contexts failed/m);

  await api(`/clusters/${nameA}`, { method: 'PATCH', body: JSON.stringify({ name: 'lab' }) });
  const { clusters } = await api('/clusters');
  expect(await enrol(files.slice(6, 9).reverse())).toMatchObject({
    code: 0,
    results: [`^${nameB} pushed`, `^${nameB} same cluster as arn:`, '^lab pushed'].map((result) =>
      expect.stringMatching(result),
    ),
  });
  expect((await api('/clusters')).clusters).toEqual(clusters);
  expect(await enrol(files.slice(9))).toMatchObject({
    code: 0,
    results: [expect.stringMatching(/^guest added, incomplete, \d+ parts not read/)],
  });
});

const ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const UNSHARE = ['unshare', '--map-root-user', '--mount'];

/** Runs a CronJob's container as a kubelet would, with its service account's files where only this process sees them. */
async function runJob(kube: KubeApiServer, pilotage: Installation, name: string) {
  const kubectl = (words: string) => kube.shell(`kubectl -n pilotage ${words}`);
  const { spec } = JSON.parse(await kubectl(`get cronjob ${name} -o json`)).spec.jobTemplate.spec.template;
  const [{ args, env: settings, volumeMounts = [] }] = spec.containers;
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name }, spec };
  await kube.shell('kubectl -n pilotage create --dry-run=server -f -', JSON.stringify(pod));

  const folder = path.join(kube.folder, name);
  mkdirSync(folder);
  writeFileSync(path.join(folder, 'token'), await kubectl(`create token ${spec.serviceAccountName}`));
  copyFileSync(path.join(kube.folder, 'certs/apiserver.crt'), path.join(folder, 'ca.crt'));
  const { port } = new URL(JSON.parse(readFileSync(kube.kubeconfig, 'utf8')).clusters[0].cluster.server);
  const env: Record<string, string> = {
    KUBECONFIG: path.join(folder, 'none'),
    KUBERNETES_SERVICE_HOST: '127.0.0.1',
    KUBERNETES_SERVICE_PORT: port,
  };
  for (const { name, value, valueFrom } of settings) {
    const secret = valueFrom?.secretKeyRef;
    env[name] = secret
      ? atob(await kubectl(`get secret ${secret.name} -o jsonpath={.data.${secret.key}}`))
      : value.replace(/\$\((\w+)\)/, (_: string, other: string) => env[other]);
  }
  for (const { mountPath } of volumeMounts) {
    const { data } = JSON.parse(await kubectl(`get configmap ${spec.volumes[0].configMap.name} -o json`));
    const file = path.join(folder, 'private.crt');
    writeFileSync(file, data[path.relative(mountPath, env.NODE_EXTRA_CA_CERTS!)]);
    env.NODE_EXTRA_CA_CERTS = file;
  }

  const mount = `mount -t tmpfs none /var/run && mkdir -p ${ACCOUNT} && cp "$0"/* ${ACCOUNT} && exec "$@"`;
  return pilotage.run(args, env, [...UNSHARE, 'sh', '-c', mount, folder]);
}

test('the commands beside a push-only token install a collector that pushes, as does the plain manifest', async ({
  pilotage,
  newPage,
  atEnd,
}) => {
  test.skip(spawnSync(UNSHARE[0]!, [...UNSHARE.slice(1), 'true']).status !== 0, 'It needs user namespaces.');
  const kube = await startKubeApiServer();
  atEnd(kube.stop);
  const demo = await makeDemo(pilotage);
  const api = apiOf(pilotage, demo);
  const page = await newPage();
  await signInTo(page, pilotage.url, demo);
  await page.goto(`/teams/${demo.team}/settings`);
  await page.getByRole('button', { name: 'Set up collectors' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Create token' }).click();
  const token = await dialog.getByText(/^pilotage_/).innerText();
  const install = (await dialog.getByText(/^kubectl create/).innerText())
    .replace('YOUR_IMAGE', 'registry.example.com/pilotage')
    .replace('ITS_NAME', 'live');

  const inCheckout = (command: string) => kube.shell(`set -e; cd '${process.cwd()}'\n${command}`);
  await inCheckout(`PILOTAGE_TOKEN=${token}\n${install}`);
  await kube.shell('kubectl label namespace pilotage pod-security.kubernetes.io/enforce=restricted');
  expect(await kube.shell('helm -n pilotage get all pilotage-collector')).not.toContain(token);
  expect(await runJob(kube, pilotage, 'pilotage-collector')).toEqual({
    code: 0,
    stdout: 'live: pushed.\n',
    stderr: expect.stringMatching(/^Reading this pod's cluster at \S+\nAdded the cluster live\.\n$/),
  });
  expect((await api('/clusters/live')).collector).toMatchObject({ isQuiet: false });

  await test.step('without Helm', async () => {
    const edit = `sed 's,https://pilotage.example.com,${pilotage.url},' deploy/collector.yaml`;
    await inCheckout(`${edit} | kubectl apply -f deploy/collect-role.yaml -f -`);
    expect(await runJob(kube, pilotage, 'pilotage-collect')).toMatchObject({
      stdout: 'live: pushed.\n',
      stderr: expect.stringMatching(/^Reading .*\nPilotage knows this cluster as live\.\n$/),
    });
  });

  await test.step('through a proxy, to a Pilotage with a private authority', async () => {
    const [proxy, front] = [await startForwardProxy(), await tlsProxy(pilotage, 'pilotage.test')];
    for (const server of [proxy, front]) atEnd(server.stop);
    await kube.shell(`kubectl -n pilotage create configmap ca --from-file=ca.crt='${front.cert}'`);
    const values = `image.repository=pilotage,cluster=live,url=${front.url},proxy=${proxy.url},ca.configMapName=ca`;
    await inCheckout(`helm -n pilotage install proxied deploy/helm/pilotage-collector --set ${values}`);
    expect(await runJob(kube, pilotage, 'proxied-collector')).toMatchObject({ stdout: 'live: pushed.\n' });
    expect(new Set(proxy.tunnels)).toEqual(new Set([new URL(front.url).host]));
  });
});

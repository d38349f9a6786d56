import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  hasPostgres,
  POSTGRES_VERSIONS,
  query,
  startExternalPostgres,
} from '../lib/testing/external-postgres';
import { hasKubeBinaries, startKubeApiServer } from '../lib/testing/kube-apiserver';
import { findProgram, hasProgram } from '../lib/testing/programs';
import { makeDemo, signInTo, syncedEntry, threadOf, watchEntry } from './support/demo';
import { CHECKOUT, expect, heldMirror, test, untilIdle } from './support/operator';
import { invitationLink, setUp } from './support/people';
import { preparedDemo } from './support/prepared';
import { tlsProxy } from './support/tls-proxy';

for (const major of POSTGRES_VERSIONS) {
  test(`two processes on Postgres ${major} share sign-ins, news and jobs`, async ({
    install,
    atEnd,
    page,
  }) => {
    test.skip(!hasPostgres(major));
    const postgres = await startExternalPostgres(major);
    atEnd(postgres.stop);
    const mirror = await heldMirror(await install());
    atEnd(mirror.stop);
    mirror.letGo();
    const env = { DATABASE_URL: await postgres.newDatabase(), PILOTAGE_UPSTREAM: mirror.url };
    const [one, other] = [await install(env), await install(env)];
    await Promise.all([one.start(), other.start()]);
    const [entry, demo] = [await syncedEntry(other), await makeDemo(one)];

    await signInTo(page, one.url, demo);
    await watchEntry(page, other.url, entry);
    await threadOf(one, demo, entry).post('Sent to the first');
    await expect(page.getByText('Sent to the first')).toBeVisible();

    await one.stop('SIGTERM');
    const mentions = () => query(env.DATABASE_URL, `SELECT FROM "Notification" WHERE kind = 'mention'`);
    await one.start();
    await untilIdle(one);
    const before = (await mentions()).length;
    await threadOf(other, demo, entry).post('@security, told once');
    await expect.poll(mentions).toHaveLength(before + 1);
    await untilIdle(one);
    expect(mirror.syncs()).toBe(1);
    expect([existsSync(one.dataDir), one.output + other.output]).toEqual([
      false,
      expect.not.stringContaining('"error"'),
    ]);
  });
}

test.describe(() => {
  test.use({ ignoreHTTPSErrors: true });

  test('behind a TLS proxy that rewrites the host, set-up, sign-in, actions, uploads and event streams work', async ({
    install,
    atEnd,
    page,
  }) => {
    const pilotage = await install({}, 'demo');
    const proxy = await tlsProxy(pilotage);
    atEnd(proxy.stop);
    pilotage.env.PILOTAGE_URL = proxy.url;
    await pilotage.start();
    expect(pilotage.setupLink).toContain(proxy.url);
    const [entry, demo] = [await syncedEntry(pilotage), preparedDemo()];
    const thread = threadOf(pilotage, demo, entry);

    await setUp(page, pilotage);
    expect(await invitationLink(page)).toContain(`${proxy.url}/join/`);
    const { 'strict-transport-security': hsts } = (await page.request.get(`${proxy.url}/notes`)).headers();
    expect(hsts).toBe('max-age=31536000');
    expect(await page.context().cookies()).toContainEqual(
      expect.objectContaining({
        name: '__Host-pilotage.session',
        secure: true,
        httpOnly: true,
        sameSite: 'Lax',
      }),
    );
    await page.context().clearCookies();

    await signInTo(page, proxy.url, demo);
    await watchEntry(page, proxy.url, entry);
    await thread.post('From a script');
    await expect(page.getByText('From a script')).toBeVisible();
    await page.getByRole('textbox', { name: 'Add a comment' }).fill('Through the proxy');
    await page.getByRole('button', { name: 'Comment', exact: true }).click();
    await expect.poll(thread.bodies).toContain('Through the proxy');

    const upload = await page.evaluate(async (address) => {
      const body = new FormData();
      const manifest = 'apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: { name: tides }\n';
      body.append('file', new File([manifest, '# padding\n'.repeat(200_000)], 'job.yaml'));
      return (await fetch(address, { method: 'POST', body })).json();
    }, `/teams/${demo.team}/clusters/sandbox/snapshots`);
    expect(JSON.stringify(upload.raised)).toContain('CronJob');
  });
});

test.describe('the Helm chart', () => {
  const chart = path.join(CHECKOUT, 'deploy/helm/pilotage');
  const values = [
    'image.repository=registry.example.com/pilotage',
    'url=https://pilotage.example.com',
    'database.secretName=pilotage-database',
    'smtp.secretName=pilotage-smtp',
    'ingress.enabled=true,ingress.tlsSecretName=pilotage-tls',
    'env[0].name=PILOTAGE_UPSTREAM,env[0].value=off',
  ].map((value) => `--set=${value}`);

  test('is accepted by a real API server, under the restricted pod standard', async ({ atEnd }) => {
    test.skip(!hasKubeBinaries);
    const cluster = await startKubeApiServer();
    atEnd(cluster.stop);
    await cluster.shell('kubectl label namespace default pod-security.kubernetes.io/warn=restricted');
    const quoted = [chart, ...values].map((word) => `'${word}'`).join(' ');
    await cluster.shell(
      `helm template test ${quoted} | kubectl create --dry-run=server --warnings-as-errors -f -`,
    );
    await cluster.shell(`helm install test ${quoted}`);

    const { spec } = JSON.parse(await cluster.shell('kubectl get deployment test-pilotage -o json'));
    expect(spec.template.spec.containers).toMatchObject([
      {
        env: expect.arrayContaining([
          { name: 'PILOTAGE_SMTP_URL', valueFrom: { secretKeyRef: { name: 'pilotage-smtp', key: 'url' } } },
        ]),
        securityContext: { readOnlyRootFilesystem: true },
        readinessProbe: { httpGet: { path: '/api/health?for=reading' } },
      },
    ]);
    expect(await cluster.shell('kubectl get ingress,service test-pilotage')).toContain(
      'pilotage.example.com',
    );
  });

  test('has no fault that pilotage check can find', async ({ install }) => {
    test.skip(!hasProgram('helm'));
    const [helm, pilotage] = [findProgram('helm')!, await install()];
    const file = path.join(pilotage.folder, 'rendered.yaml');
    writeFileSync(file, execFileSync(helm, ['template', chart, ...values]));
    const { code, stdout } = await pilotage.run(['check', '--from=1.30', '--to=1.36', '--format=json', file]);
    const inChart = JSON.parse(stdout).findings.filter(({ evidence }: { evidence: { file?: string }[] }) =>
      evidence.some((place) => place.file),
    );
    // Its root is read-only, so its scratch space is an emptyDir, which any drain is told of.
    const drains = ['emptyDir volumes', 'services with one replica'];
    expect({ code, inChart: inChart.filter(({ name }: { name: string }) => !drains.includes(name)) }).toEqual(
      { code: 0, inChart: [] },
    );
  });
});

test('docker-compose.yml is valid, and opens only the app, on loopback', () => {
  test.skip(!hasProgram('docker-compose'));
  const env = { ...process.env, PORT: '8080', PILOTAGE_URL: '' };
  const config = execFileSync(findProgram('docker-compose')!, ['config', '--format=json'], {
    cwd: CHECKOUT,
    env,
  });
  expect(JSON.parse(String(config)).services).toMatchObject({
    app: {
      ports: [{ host_ip: '127.0.0.1', published: '8080' }],
      environment: { PILOTAGE_URL: 'http://localhost:8080' },
    },
    postgres: { network_mode: 'none' },
  });
});

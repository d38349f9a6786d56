import path from 'node:path';
import { Webhook } from 'standardwebhooks';
import { HOOK_KEY, startReceiver } from '../lib/testing/receiver';
import { makeDemo, SLOWLY, signInTo, type Demo } from './support/demo';
import { inspect } from './support/inspect';
import type { Installation } from './support/installation';
import { postgresOf } from './support/operator';
import { expect, test } from './support/test';
import { goTo } from './support/work';

const settings = { PILOTAGE_OUTBOUND_ALLOW: '127.0.0.1' };
test.use({ settings });

function apiOf({ url }: Installation, { token }: Demo) {
  return async (line: string, body?: object) => {
    const [method, route] = line.split(' ');
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    return (await fetch(`${url}/api/v1${route}`, { method, headers, body: JSON.stringify(body) })).json();
  };
}

async function raiseBlocker(api: ReturnType<typeof apiOf>, name: string) {
  await api('POST /clusters', { name, version: '1.31.1', distribution: 'kubeadm' });
  const manifest = {
    apiVersion: 'flowcontrol.apiserver.k8s.io/v1beta3',
    kind: 'FlowSchema',
    metadata: { name },
  };
  await api(`POST /clusters/${name}/snapshots`, manifest);
}

test('an owner adds a chat, tests it, and hears when it is gone', async ({ pilotage, newPage, atEnd }) => {
  const chat = await startReceiver(200, (response) => response.writeHead(404).end('no_service'));
  atEnd(chat.close);
  const [demo, page] = [await makeDemo(pilotage), await newPage()];
  const isLive = page.waitForResponse(/\/events\?/);
  await signInTo(page, pilotage.url, demo);
  await isLive;
  await page.getByRole('button', { name: 'Go to anything' }).click();
  await page.getByRole('combobox', { name: 'Go to anything' }).fill('slack');
  await page.getByRole('option', { name: 'Destinations' }).click();

  await page.getByRole('button', { name: 'Add destination' }).click();
  await page.getByLabel('Name').fill('#platform');
  await page.getByLabel('Support ending').uncheck();
  await page.getByLabel('Webhook URL').fill(chat.url.replace('127.0.0.1', 'localhost'));
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('PILOTAGE_OUTBOUND_ALLOW');
  await inspect(page, 'a new destination');
  await page.getByLabel('Webhook URL').fill(chat.url);
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await page.getByRole('button', { name: 'Send a test to #platform' }).click();
  await expect(page.getByText('#platform took the test.')).toBeVisible();

  await raiseBlocker(apiOf(pilotage, demo), 'edge');
  await expect(page.getByText('Slack answered 404 no_service. When it is resumed')).toBeVisible(SLOWLY);
  await goTo(page, 'Inbox');
  await page.getByRole('link', { name: /is paused/ }).click();
  await page.getByRole('button', { name: 'Resume #platform' }).click();
  await expect
    .poll(() => chat.payloads()[2]?.text ?? '', SLOWLY)
    .toMatch(/^The first check of edge found 1 blocker/);

  await page.getByText('last one delivered').click();
  await expect(page.getByRole('list', { name: 'Deliveries' }).getByRole('listitem')).toHaveCount(3);
  await inspect(page, 'a destination');
  expect((await page.content()) + pilotage.output).not.toContain(HOOK_KEY);
});

test('a message outlives kill -9, waits for no slow receiver, and is not sent by a restored copy', async ({
  pilotage,
  install,
  atEnd,
}) => {
  test.slow();
  const [hanging, hook] = [await startReceiver(() => undefined), await startReceiver(503)];
  atEnd(() => [hanging, hook].forEach(({ close }) => close()));
  const demo = await makeDemo(pilotage);
  const api = apiOf(pilotage, demo);
  const add = (target: string) =>
    api('POST /destinations', { kind: 'webhook', target, events: ['finding.blocker'] });
  const [, { secret }] = [await add(hanging.url), await add(hook.url)];

  await raiseBlocker(api, 'edge');
  await pilotage.stop('SIGKILL');
  await pilotage.start();
  await expect.poll(() => [hanging.got.length, hook.got.length > 0], SLOWLY).toEqual([1, true]);
  await pilotage.stop('SIGKILL');
  await postgresOf(pilotage).kill();
  await pilotage.start();
  await expect.poll(() => [hanging.got.length, hook.got.length], SLOWLY).toEqual([2, 2]);
  const { body, headers } = hook.got[1]!;
  expect(new Webhook(secret).verify(body, headers as Record<string, string>)).toMatchObject({
    type: 'finding.blocker',
    data: { clusters: ['edge'] },
  });

  const file = path.join(pilotage.folder, 'backup');
  expect((await pilotage.run(['backup', file])).code).toBe(0);
  const copy = await install(settings);
  expect((await copy.run(['restore', file])).code).toBe(0);
  const { destinations } = await apiOf(await copy.start(), demo)('GET /destinations');
  expect(destinations).toMatchObject(Array(2).fill({ pausedBecause: 'It was restored from a backup.' }));
});

import { makeDemo, signInTo } from './support/demo';
import { inspect } from './support/inspect';
import { expect, test } from './support/test';

/** A pod with a `gitRepo` volume, which 1.33 turns off. */
const pod = (namespace: string, name: string) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { namespace, name },
  spec: {
    containers: [{ name, image: 'example.com/web:1' }],
    volumes: [{ name, gitRepo: { repository: 'site' } }],
  },
});

test('an owner gets their findings by a link, and nothing else, until it is revoked', async ({
  pilotage,
  newPage,
}) => {
  const demo = await makeDemo(pilotage);
  const api = async (method: string, path: string, body?: object) => {
    const headers = { authorization: `Bearer ${demo.token}` };
    return (
      await fetch(`${pilotage.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })
    ).json();
  };
  const page = await newPage();
  await signInTo(page, pilotage.url, demo);
  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('link', { name: 'Workload owners' }).click();
  await page.getByRole('button', { name: /the label/ }).click();
  await page.getByLabel('Label of namespaces').fill('example.com/squad');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('by the label example.com/squad')).toBeVisible();

  await api('POST', '/clusters', { name: 'tills', version: '1.32.1', distribution: 'eks' });
  const metadata = { name: 'index', labels: { 'example.com/squad': 'crawlers' } };
  const items = [
    { apiVersion: 'v1', kind: 'Namespace', metadata },
    pod('till', 'cart'),
    pod('index', 'ranker'),
  ];
  const { findings } = await api('POST', '/clusters/tills/snapshots', {
    apiVersion: 'v1',
    kind: 'List',
    items,
  });
  const { entryId } = findings.find(({ severity }: { severity: string }) => severity === 'blocker');
  await api('POST', `/entries/${entryId}/comments`, { body: 'Between ourselves.' });

  await expect(page.getByText('Not checked:')).toBeVisible();
  await page.getByRole('button', { name: 'Set a namespace’s owner' }).click();
  await page.getByLabel('Namespace', { exact: true }).fill('till');
  await page.getByLabel('Owner', { exact: true }).fill('Tills / 100%');
  await page.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('link', { name: 'Tills / 100%' }).click();
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('Pod/till/cart');
  expect(await (await page.request.get(`${page.url()}/export?format=md`)).text()).toContain('Pod/till/cart');

  await page.getByRole('button', { name: 'Share a link' }).click();
  await page.getByRole('button', { name: 'Create link' }).click();
  const link = await page.getByRole('dialog').getByText('/shared/').innerText();
  await page.getByRole('button', { name: 'Close' }).click();

  const { members } = await api('GET', '/members');
  const addresses = [link, `${link}/export?format=json`];
  for (const address of addresses) {
    const response = await fetch(address);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'referrer-policy': 'no-referrer',
      'x-robots-tag': expect.stringContaining('noindex'),
      'cache-control': expect.stringContaining('no-store'),
    });
    const text = await response.text();
    expect(text).toContain('Pod/till/cart');
    for (const hidden of ['ranker', 'crawlers', 'Between ourselves', demo.email, members[0].name])
      expect(text).not.toContain(hidden);
  }
  const visitor = await newPage();
  await visitor.goto(link);
  await expect(visitor.getByRole('heading', { level: 1 })).toContainText('Tills / 100%');
  await inspect(visitor, 'a shared page');

  await page.getByRole('button', { name: /^Revoke the link/ }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByText('Read-only links')).toBeHidden();
  for (const address of addresses) expect((await fetch(address)).status).toBe(404);
  expect(pilotage.output).not.toContain(link.split('/').at(-1));
});

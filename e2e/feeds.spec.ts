import ICAL from 'ical.js';
import { makeDemo, signInTo } from './support/demo';
import { expect, test } from './support/test';

test("a search's feed is found from its page, and is sent again only if it has changed", async ({
  newPage,
}) => {
  const page = await newPage();
  await page.goto('/notes?q=mooring&team=ours');
  const address = '/notes/feed.atom?q=mooring';
  await expect(page.getByRole('link', { name: 'Atom feed' })).toHaveAttribute('href', address);
  await expect(page.locator('head link[type="application/atom+xml"]')).toHaveAttribute('href', address);

  const feed = await page.request.get(address);
  expect(feed.headers()['content-type']).toBe('application/atom+xml; charset=utf-8');
  expect((await feed.text()).match(/<entry>/g)).toHaveLength(await page.getByRole('article').count());
  const headers = { 'if-none-match': feed.headers().etag! };
  expect((await page.request.get(address, { headers })).status()).toBe(304);
  expect((await page.request.get('/notes/feed.atom', { headers })).status()).toBe(200);
  expect((await page.request.get('/notes/feed.atom?from=x')).status()).toBe(400);
});

test('a calendar needs only its link, until that is revoked', async ({ pilotage, newPage }) => {
  const page = await newPage();
  await signInTo(page, pilotage.url, await makeDemo(pilotage));
  await page.goto(page.url());
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'Subscribe to the calendar' }).click();
  await page.getByRole('button', { name: 'Subscribe' }).click();
  await page.getByRole('button', { name: 'Create link' }).click();
  const link = await page.getByRole('dialog').getByText('/calendar.ics').innerText();
  await page.getByRole('button', { name: 'Close' }).click();

  const response = await fetch(link);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'text/calendar; charset=utf-8',
    'x-robots-tag': expect.stringContaining('noindex'),
  });
  const events = new ICAL.Component(ICAL.parse(await response.text())).getAllSubcomponents();
  expect(events.map((event) => new ICAL.Event(event).summary).join()).toMatch(/support ends.* starts/);
  expect((await fetch(link.replace('/calendar.ics', ''))).status).toBe(404);

  await page.getByRole('button', { name: 'Revoke the link for My calendar' }).click();
  await page.getByRole('button', { name: 'Revoke', exact: true }).click();
  await expect(page.getByText('My calendar, made by')).toBeHidden();
  expect((await fetch(link)).status).toBe(404);
  expect(pilotage.output).not.toContain(link.split('/').at(-2));
});

import { SAMPLE_CHANGELOGS } from '../lib/testing/changelogs';
import { hasRealMirror, realMirror } from '../lib/testing/mirror';
import { setUp } from './support/people';
import { expect, test } from './support/test';

test('anyone searches, filters and chooses a range, and the URL keeps it all', async ({ newPage }) => {
  const page = await newPage();
  await page.goto('/');

  await page.getByRole('searchbox').pressSequentially('mooring lines');
  await expect(page.getByRole('article')).toHaveCount(2);
  await expect(page.locator('mark').first()).toHaveText('mooring');
  await page.getByLabel('From', { exact: true }).selectOption('1.32');
  await page.getByLabel('From patch').selectOption('1.32.1');
  await page.getByLabel('To', { exact: true }).selectOption('1.33');
  await expect(page).toHaveURL(/q=mooring\+lines&from=1\.32\.1&to=1\.33/);
  await expect(page.getByRole('article')).toHaveCount(1);

  await page.reload();
  await expect(page.getByRole('searchbox')).toHaveValue('mooring lines');
  await expect(page.getByRole('article')).toContainText('Already in 1.32.1');
  await expect(page.getByText(/no final notes here for 1\.33\.2/)).toBeVisible();

  await page.goto('/notes?minor=1.32');
  await page.getByRole('group', { name: 'Type' }).getByLabel('Note').check();
  await page.getByRole('group', { name: 'Reason' }).getByLabel('Action required').check();
  await expect(page.getByRole('article')).toHaveCount(1);
  await page.goBack();
  await expect(page.getByRole('group', { name: 'Reason' }).getByLabel('Action required')).not.toBeChecked();

  await page.goto('/notes?from=1.33&to=1.31');
  await expect(page.getByText('The range goes backwards')).toBeVisible();
});

test("a note's markup stays text, and a release leads with what is urgent", async ({ newPage }) => {
  const page = await newPage({ javaScriptEnabled: false });
  await page.goto('/notes?q=lighthouse');
  await expect(page.getByRole('article')).toContainText('<script>alert(1)</script>');
  await expect(page.getByRole('article').locator('img, script')).toHaveCount(0);

  await page.goto('/releases/1.32');
  await expect(page.getByRole('heading', { level: 2 }).first()).toContainText('Urgent');
  await expect(page.getByRole('article').first()).toContainText('--harbour-mode');
  expect((await page.goto('/notes/no-such-entry'))?.status()).toBe(404);
});

test('notes that end on an old release say so, though they were just synced', async ({
  pilotage,
  newPage,
}) => {
  const { stderr } = await pilotage.run(['sync']);
  expect(stderr).toContain('probably missing');
  const { newest } = await (await fetch(`${pilotage.url}/api/v1/releases`)).json();
  expect(newest).toMatchObject({ overdue: true });
  const page = await newPage();
  await page.goto('/releases');
  await page.getByText('The release notes may be out of date').click();
  await expect(page.getByText(`${newest.version}, has been out for ${newest.ageDays} days`)).toBeVisible();
});

test("a visitor loads none of a member's code, and the menu and palette only when they are wanted", async ({
  pilotage,
  newPage,
}) => {
  await pilotage.run(['sync']);
  const page = await newPage();
  const scripts: Promise<string>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  for (const address of ['/notes/1.32.0-900200', '/releases', '/releases/1.32', '/notes?q=harbour'])
    await page.goto(address, { waitUntil: 'networkidle' });
  const loaded = (await Promise.all(scripts)).join();
  // Live updates, their cache, decisions, toasts, menus and the palette.
  const marks = ['Reconnecting', 'queryHash', 'Ruled out only', 'data-sonner', 'radix', 'cmdk'];
  expect(marks.filter((mark) => loaded.includes(mark))).toEqual([]);

  await page.getByRole('button', { name: 'Theme' }).press('Enter');
  await page.getByRole('menuitemradio', { name: 'Dark' }).press('Enter');
  await expect(page.locator('html')).toHaveClass(/dark/);
  await expect(page.getByRole('button', { name: 'Theme' })).toBeFocused();

  for (const [early, late, address] of [
    ['a/b', ' c\n', /q=a%2Fb\+c$/],
    ['releases\n', '', /\/releases$/],
  ] as const) {
    await page.reload({ waitUntil: 'networkidle' });
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/*.js', (route) => held.then(() => route.continue()));
    await page.keyboard.press('Control+k');
    await page.keyboard.type(early);
    release();
    if (late) await expect(page.getByRole('combobox', { name: 'Go to anything' })).toBeFocused();
    await page.keyboard.type(late);
    await expect(page).toHaveURL(address);
    await page.unrouteAll({ behavior: 'wait' });
  }
});

test.describe('with upstream out of reach', () => {
  test.use({ settings: { PILOTAGE_UPSTREAM: '/no/such/mirror' } });

  test('it still runs, says why, and takes changelogs from an administrator', async ({
    pilotage,
    newPage,
  }) => {
    const page = await setUp(await newPage(), pilotage);
    await page.goto('/notes?q=KMSv2');
    await expect(page.getByText(/No release notes are loaded.*no such folder/)).toBeVisible();
    await expect(page.getByRole('article').first()).toContainText('KMSv2');
    expect(await pilotage.run(['sync'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('PILOTAGE_UPSTREAM'),
    });

    await page.getByRole('link', { name: /upload changelog files/ }).click();
    const file = (name: string, text: string) => ({
      name,
      mimeType: 'text/markdown',
      buffer: Buffer.from(text),
    });
    await expect(page.getByLabel('Changelog files')).toBeEnabled();
    await page
      .getByLabel('Changelog files')
      .setInputFiles([
        file('one.md', SAMPLE_CHANGELOGS['1.32']!),
        file('two.md', '<!doctype html><p>Sign in'),
      ]);
    await expect(page.getByText('one.md was loaded.')).toBeVisible();
    await expect(page.getByText(/two\.md was refused/)).toBeVisible();
    await page.goto('/notes?q=lighthouse');
    await expect(page.getByRole('article')).toHaveCount(1);
  });
});

test.describe('on the real changelogs', () => {
  test.skip(!hasRealMirror, 'There is no mirror of the real files.');
  test.use({ settings: { PILOTAGE_UPSTREAM: realMirror } });

  test('the page shows the sync, and then the notes from 1.2 to 1.36', async ({ newPage }) => {
    const page = await newPage();
    await page.goto('/notes?q=livez');
    await expect(page.getByText('Syncing the release notes')).toBeVisible();
    await expect(page.getByRole('link', { name: '#124465' })).toBeVisible({ timeout: 120_000 });
    await expect(page.getByText('Syncing the release notes')).toBeHidden({ timeout: 120_000 });

    await page.goto('/notes?from=1.33.5&to=1.34.0&pr=132895');
    await expect(page.getByRole('article')).toContainText('Already in 1.33.4');
    await page.goto('/notes/dependencies?from=1.30&to=1.34.0&q=etcd/server');
    await expect(page.getByRole('row').nth(1)).toContainText(/v3\.5\.10.*v3\.6\.4/);
    await page.goto('/notes?minor=1.2');
    await expect(page.getByRole('article')).toHaveCount(50);
  });
});

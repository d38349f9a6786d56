import type { Page } from '@playwright/test';
import { inspect } from './support/inspect';
import { setUp, signIn } from './support/people';
import { expect, test } from './support/test';

test('every screen passes axe in both themes, and fits a phone', async ({ pilotage, newPage }) => {
  test.setTimeout(600_000);
  const visit = async (page: Page, paths: string[]) => {
    for (const path of paths) {
      await page.goto(path);
      await inspect(page, path);
    }
  };

  const administrator = await newPage();
  await visit(administrator, [
    pilotage.setupLink,
    '/sign-in',
    '/join/used',
    '/releases?calendar=eks',
    '/releases?product=cert-manager',
    '/nowhere',
  ]);
  await setUp(administrator, pilotage);
  await visit(administrator, [
    '/teams/platform',
    '/teams/platform/addons',
    '/teams/platform/inbox',
    '/teams/platform/owners',
    '/teams/platform/settings/destinations',
    '/teams/new',
    '/account',
    '/admin/sync',
    '/admin/people',
  ]);

  const demo = JSON.parse((await pilotage.run(['demo', '--format', 'json'])).stdout);
  const page = await newPage();
  await page.goto('/sign-in');
  await signIn(page, demo.email, demo.password);
  const plan = (await page
    .getByRole('row', { name: /prod-eu/ })
    .getByRole('link', { name: /^To / })
    .getAttribute('href'))!;
  const home = `/teams/${demo.team}`;
  await page.goto(`${home}/rollouts`);
  const rollout = (await page.getByRole('link', { name: /Fleet to 1\.35/ }).getAttribute('href'))!;
  await visit(page, [
    ...[
      '',
      '?view=blockers',
      '/addons',
      '/summary',
      '/print',
      '/rollouts',
      '/rollouts/new',
      '/inbox',
      '/settings',
      '/settings/playbook',
      '/owners',
      '/owners/storefront',
      '/clusters/prod-eu',
      '/clusters/edge-stores',
    ].map((path) => home + path),
    ...['', '?view=checklist', '?view=activity', '/print'].map((path) => plan + path),
    ...['', '?view=review', '?view=checklist', '?view=arrange', '/summary', '/print?wave=Final wave'].map(
      (path) => rollout + path,
    ),
    ...['/notes?q=kubelet&limit=10', '/notes/CVE-2099-0001', '/notes/dependencies', '/releases/1.32.2'],
  ]);

  await page.goto(home);
  await page.getByRole('button', { name: 'Add cluster' }).click();
  await inspect(page, 'a dialog');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('option').first()).toBeVisible();
  await inspect(page, 'the palette');
});

test('a checklist is made and exported with the keyboard alone', async ({ pilotage, newPage }) => {
  const page = await setUp(await newPage(), pilotage);
  const { keyboard } = page;
  const reach = async (
    role: 'button' | 'link' | 'checkbox' | 'textbox',
    name: string | RegExp,
    key = 'Enter',
    move = 'Tab',
  ) => {
    const target = page.getByRole(role, { name }).last();
    await expect(target).toBeEnabled();
    for (
      let presses = 0;
      !(await target.evaluate((element) => element === document.activeElement));
      presses++
    ) {
      expect(presses).toBeLessThan(120);
      await keyboard.press(move);
    }
    await keyboard.press(key);
  };

  await expect(page.getByRole('button', { name: 'Add cluster' })).toBeEnabled();
  await reach('textbox', 'Name', 'End');
  await keyboard.type('edge');
  await keyboard.press('Tab');
  await keyboard.type('v1.35.1+k3s1\n');
  await reach('button', 'Create plan');
  await expect(page.getByText(/^0 of \d+ decided/)).toBeVisible();
  await keyboard.press('a');
  await expect(page.getByText(/^1 of \d+ decided/)).toBeVisible();
  await reach('link', 'Checklist', 'Enter', 'Shift+Tab');
  await reach('checkbox', /Name an owner/, 'Space');
  // Only so that the toast stays, however long the way to it takes.
  await page.getByText('Ticked').hover();
  await reach('button', 'Undo', 'Tab');
  await reach('link', 'Skip to content');

  const download = page.waitForEvent('download');
  await reach('button', /^Export$/);
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await keyboard.press('m');
  await expect(page.getByRole('menuitem', { name: 'Markdown' })).toBeFocused();
  await keyboard.press('Enter');
  expect((await download).suggestedFilename()).toMatch(/edge.*\.md$/);
});

import type { Page } from '@playwright/test';
import { join, setUp } from './support/people';
import { expect, test } from './support/test';
import * as work from './support/work';

const flowSchema = (apiVersion: string) => `
apiVersion: flowcontrol.apiserver.k8s.io/${apiVersion}
kind: FlowSchema
metadata: { name: night-jobs }
`;

const CLUSTERS = ['on-prem', 'aws-prod', 'edge'];
const BLOCKER = /v1beta3 FlowSchema is not served/;

async function upload(page: Page, text: string) {
  const input = page.getByLabel('Snapshot files');
  await expect(input).toBeEnabled();
  await input.setInputFiles({ name: 'cluster.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) });
  await expect(page.getByRole('list', { name: 'Snapshots' })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function openPlan(page: Page, cluster: string) {
  await work.openCluster(page, cluster);
  await page.getByRole('link', { name: 'Open plan' }).click();
  await expect(page.getByRole('status').filter({ hasText: /\d+ of \d+ decided/ })).toBeVisible();
}

test('two people take three clusters through two hops, from upload to export', async ({
  pilotage,
  newPage,
}) => {
  test.slow();
  const owner = await setUp(await newPage(), pilotage);
  const member = await join(await newPage(), owner);

  await test.step('the clusters come from a spreadsheet, and each gets a snapshot', async () => {
    await work.goTo(owner, 'Fleet');
    await owner.getByRole('button', { name: 'Add many' }).click();
    const sheet =
      'Cluster,Tier,Zone,Version,Distro\non-prem,gold,prod,1.31.1,kubeadm\naws-prod,gold,Prod,v1.31.1-eks-2d5f260,\nedge,tin,Zürich,v1.31.1+k3s1,';
    const drop = (encoding: BufferEncoding) =>
      owner
        .getByLabel('CSV file')
        .setInputFiles({ name: 'fleet.csv', mimeType: 'text/csv', buffer: Buffer.from(sheet, encoding) });
    const preview = owner.getByRole('region', { name: 'Preview' });
    await drop('latin1');
    await expect(preview).toContainText('“Zone” is left out');
    await owner.getByLabel('Zone holds').selectOption('Environment');
    await expect(preview).toContainText(/Line 4: .*Save it as “CSV UTF-8”/);
    await owner.getByRole('button', { name: 'Start over' }).click();
    await drop('utf8');
    await owner.getByLabel('Zone holds').selectOption('Environment');
    await expect(preview).toContainText('“Tier” is left out');
    await expect(preview.getByRole('row', { name: 'edge' })).toContainText('Zürich');
    await work.submitDialog(owner, 'Add clusters');
    await expect(member.getByLabel('Filter by environment').getByRole('option')).toHaveText([
      'Any environment',
      'Zürich',
      'prod',
    ]);
    await expect(member.getByRole('rowheader')).toHaveCount(3);
    await expect(member.getByRole('link', { name: 'Start with a snapshot' })).toHaveCount(3);
    await expect(member.getByRole('main')).not.toContainText(/rollout|owner|collector|destination/i);
    for (const cluster of CLUSTERS) {
      await work.openCluster(member, cluster);
      await upload(member, flowSchema(cluster === 'edge' ? 'v1' : 'v1beta3'));
    }
    await owner.getByRole('link', { name: '2 with blockers' }).click();
    await expect(owner.getByRole('rowheader')).toHaveCount(2);
    await owner.getByRole('link', { name: 'Blockers', exact: true }).click();
    await expect(owner.getByRole('row', { name: BLOCKER }).getByRole('cell')).toHaveText([
      '2',
      '1.32',
      '1.32',
    ]);
  });

  await test.step('all three are planned in one go, with a word on the target', async () => {
    await owner.getByRole('link', { name: 'Clusters', exact: true }).click();
    await owner.getByLabel('Select every cluster that has no plan').check();
    await owner.getByRole('button', { name: 'Plan', exact: true }).click();
    await owner.getByLabel('Target').selectOption('1.33');
    await expect(owner.getByRole('dialog')).toContainText('Support for 1.33 ended');
    await work.submitDialog(owner, 'Create plans');
    await expect(owner.getByRole('link', { name: /^To 1\.33/ })).toHaveCount(3);
  });

  await test.step('one reviews by keyboard, and the other watches it happen on another cluster', async () => {
    await openPlan(owner, 'on-prem');
    await openPlan(member, 'aws-prod');
    await expect(owner.getByRole('article', { name: 'Current entry' })).toContainText(
      'FlowSchema/night-jobs',
    );

    const harbour = (page: Page) => page.getByRole('button', { name: /--harbour-mode/ });
    await harbour(owner).click();
    await owner.keyboard.press('d');
    await expect(harbour(member)).toHaveAccessibleName(/^Doesn't affect us/);
    await owner.keyboard.press('z');
    await expect(harbour(member)).toHaveAccessibleName(/^Undecided/);
    await harbour(owner).click();
    await owner.keyboard.press('c');
    await owner.keyboard.type('Yours, @test.m');
    await owner.keyboard.press('Enter');
    await owner.keyboard.press('Control+Enter');
    await expect(owner.getByRole('list', { name: 'Comments' })).toContainText('Yours, @test.member');
    await owner.keyboard.press('Escape');
    await owner.keyboard.press('a');
    await expect(harbour(member)).toHaveAccessibleName(/^Affects us/);
    await expect(member.getByRole('link', { name: 'Inbox 1 unread' })).toBeVisible();
  });

  await test.step('the rest is decided at once, and the next cluster opens nearly finished', async () => {
    const undecided = async (page: Page) => {
      const [decided, total] = (
        await page
          .getByRole('status')
          .filter({ hasText: /\d+ of \d+ decided/ })
          .innerText()
      )
        .match(/\d+/g)!
        .map(Number);
      return total! - decided!;
    };
    expect(await undecided(member)).toBeGreaterThan(8);
    await owner.getByRole('button', { name: 'Select the undecided' }).click();
    await owner
      .getByRole('group', { name: 'Selected entries' })
      .getByRole('button', { name: "Doesn't affect us" })
      .click();
    await expect.poll(() => undecided(member)).toBeLessThan(4);
  });

  await test.step('a snapshot reopens a ticked blocker, and a later one marks it fixed', async () => {
    await work.openTab(owner, 'Checklist');
    const blocker = work.item(owner, /^Move 1 FlowSchema/);
    await work.tick(blocker);
    await work.openCluster(member, 'on-prem');
    await member.getByRole('button', { name: 'Add snapshot' }).click();
    await upload(member, flowSchema('v1beta3'));
    await expect(blocker).toContainText('Reopened');
    await expect(blocker.getByRole('checkbox')).not.toBeChecked();

    await member.getByRole('button', { name: 'Add snapshot' }).click();
    await member.getByText('Or paste it').click();
    await work.submitDialog(member, 'Add what I pasted', { 'Pasted output': flowSchema('v1') });
    await expect(blocker).toContainText('Fixed');
    await expect(blocker.getByRole('checkbox')).toBeChecked();
  });

  await test.step('the other cluster dismisses it, with a reason', async () => {
    await openPlan(member, 'aws-prod');
    await member.keyboard.press('d');
    await work.submitDialog(member, 'Dismiss', { Reason: 'Deleted with its chart on Monday.' });
    await expect(member.getByRole('button', { name: BLOCKER })).toContainText('Dismissed');
  });

  for (const [index, cluster] of CLUSTERS.entries()) {
    await test.step(`${cluster} goes through both hops`, async () => {
      const page = index % 2 ? member : owner;
      await openPlan(page, cluster);
      await work.openTab(page, 'Checklist');
      await work.tick(work.item(page, /--harbour-mode/));
      for (const reached of ['1.32.2', '1.33.1']) {
        await page.getByRole('button', { name: 'Sign off' }).click();
        await page.getByLabel(/^(Reason|Note)$/).fill('Agreed at the change board.');
        await work.submitDialog(page, 'Sign off', { 'Version reached': reached });
        await expect(page.getByText(`now on ${reached}`)).toBeVisible();
      }
      await expect(page.getByText('Finished', { exact: true })).toBeVisible();
    });
  }

  await test.step('the history and the exports say who did what', async () => {
    await work.openTab(member, 'Activity');
    await expect(member.getByRole('list', { name: 'History' })).toContainText(
      /Test Member signed off a hop at 1\.33\.1.*Test Member dismissed.*Test Owner answered/,
    );
    const markdown = await work.download(member, 'Markdown');
    for (const said of [
      'Deleted with its chart on Monday.',
      'Agreed at the change board.',
      'FlowSchema/night-jobs',
      'Not checked',
    ])
      expect(markdown).toContain(said);

    await work.goTo(owner, 'Fleet');
    await expect(owner.getByRole('cell', { name: /^1\.33\.1\b/ })).toHaveCount(3);
    const csv = await work.download(owner, 'CSV');
    for (const cluster of CLUSTERS) expect(csv).toContain(cluster);
  });

  await test.step('archiving can be undone, and each view exports the clusters that it shows', async () => {
    const exported = async () => {
      const csv = await work.download(owner, 'CSV');
      return CLUSTERS.filter((cluster) => csv.includes(cluster));
    };
    await work.openCluster(owner, 'on-prem');
    await owner.getByRole('button', { name: 'Archive' }).click();
    await expect(owner.getByText('Archived on-prem')).toBeVisible();
    await owner.getByRole('button', { name: 'Undo' }).click();
    await owner.getByRole('button', { name: 'Archive' }).click();
    await expect(owner.getByRole('button', { name: 'Restore' })).toBeVisible();

    await work.goTo(owner, 'Fleet');
    await owner.getByLabel('Filter by environment').selectOption('prod');
    await expect(owner.getByRole('rowheader')).toHaveText([/aws-prod/]);
    expect(await exported()).toEqual(['aws-prod']);
    await owner.getByRole('link', { name: 'Archived (1)' }).click();
    await expect(owner.getByRole('rowheader')).toHaveText([/on-prem/]);
    expect(await exported()).toEqual(['on-prem']);
    const { url } = JSON.parse(await work.download(owner, 'JSON'));
    await owner.goto(url);
    await expect(owner.getByRole('rowheader')).toHaveText([/on-prem/]);
  });
});

import { join, setUp } from './support/people';
import { expect, test } from './support/test';
import * as work from './support/work';

const ENTRY = '/notes/1.32.0-900200';

test('news never disturbs a draft, a failed save keeps it, and a dropped connection catches up', async ({
  pilotage,
  newPage,
}) => {
  const owner = await setUp(await newPage(), pilotage);
  const member = await join(await newPage(), owner);
  await Promise.all([owner.goto(ENTRY), member.goto(ENTRY)]);
  const draft = member.getByRole('textbox', { name: 'Add a comment' });

  await expect(member.getByRole('button', { name: 'Comment', exact: true })).toBeEnabled();
  await draft.pressSequentially('Half a ');
  await work.comment(owner, 'First!');
  await expect(member.getByText('First!')).toBeVisible();
  await member.keyboard.type('thought');
  await expect(draft).toHaveValue('Half a thought');

  await pilotage.stop();
  await member.getByRole('button', { name: 'Comment', exact: true }).click();
  await expect(member.getByText('The server did not answer')).toBeVisible();
  await expect(member.getByText('Reconnecting')).toBeVisible();

  await member.route('**/events?*', (route) => route.abort());
  await pilotage.start();
  await work.comment(owner, 'While you were away');
  await member.unroute('**/events?*');
  await expect(member.getByText('While you were away')).toBeVisible();

  await member.reload();
  await expect(draft).toHaveValue('Half a thought');
  await member.getByRole('button', { name: 'Comment', exact: true }).click();
  await expect(owner.getByRole('list', { name: 'Comments' }).getByRole('listitem')).toHaveText([
    /First!/,
    /While you were away/,
    /Half a thought/,
  ]);

  await member.getByRole('button', { name: 'Edit comment' }).click();
  await member.getByRole('textbox', { name: 'Your comment' }).fill('A whole thought');
  await member.getByRole('button', { name: 'Save' }).click();
  await expect(owner.getByText('A whole thought')).toBeVisible();
  await member.getByRole('button', { name: 'Delete comment' }).click();
  await work.submitDialog(member, 'Delete');
  await expect(owner.getByText('A whole thought')).toBeHidden();
});

test('the second of two writers gets a conflict, and a quick one none with themselves', async ({
  pilotage,
  newPage,
}) => {
  const owner = await setUp(await newPage(), pilotage);
  const member = await join(await newPage(), owner);
  await member.route('**/events?*', (route) => route.abort());
  await Promise.all([owner.goto(ENTRY), member.goto(ENTRY)]);

  for (const name of ['Not sure', "Doesn't affect us", 'Affects us'])
    await owner.getByRole('button', { name, exact: true }).click();
  await expect(owner.getByText('Marked “Affects us”')).toBeVisible();
  await expect(owner.getByText('Someone changed')).toBeHidden();

  await member.getByRole('button', { name: "Doesn't affect us" }).click();
  await expect(member.getByText('Someone changed this decision just now')).toBeVisible();
  await expect(member.getByRole('button', { name: 'Affects us', exact: true })).toHaveAttribute(
    'aria-pressed',
    'true',
  );

  await work.addCluster(member, 'prod', '1.32.1');
  await member.unroute('**/events?*');
  await member.reload();
  await work.openCluster(owner, 'prod');
  const dialog = member.getByRole('dialog');
  await member.getByRole('button', { name: 'Edit', exact: true }).click();
  await dialog.getByLabel('Labels').fill('pci');
  await dialog.getByLabel('Environment').fill('live');
  await owner.getByRole('button', { name: 'Edit', exact: true }).click();
  await work.submitDialog(owner, 'Save', { Version: '1.32.2', Environment: 'staging' });
  // The page behind the dialog has the news, but the dialog opened before it.
  await expect(member.getByText('staging', { exact: true })).toBeAttached();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toContainText('Environment is now “staging”');
  await expect(dialog.getByLabel('Version')).toHaveValue('1.32.2');
  await work.submitDialog(member, 'Save');
  for (const merged of ['pci', 'live', '1.32.2']) await expect(owner.getByRole('main')).toContainText(merged);
});

test("an assignment reaches the inbox and the team's home, and the palette reaches both", async ({
  pilotage,
  newPage,
}) => {
  const owner = await setUp(await newPage(), pilotage);
  const member = await join(await newPage(), owner);
  await owner.getByRole('link', { name: 'Playbook' }).click();
  await owner.getByRole('button', { name: 'Add step' }).click();
  await work.submitDialog(owner, 'Save step', { Title: 'Open a ticket for {to}' });
  await work.addCluster(owner, 'prod', '1.32.1');
  await work.planUpgrade(owner, '1.33');
  await work.openTab(owner, 'Checklist');
  await work.item(owner, 'Open a ticket for 1.33').getByRole('button', { name: 'Assign' }).click();
  await owner.getByRole('menuitemradio', { name: 'Test Member' }).click();
  await expect(member.getByRole('list', { name: 'My items' })).toContainText('Open a ticket for 1.33');

  const command = async (words: string, option: string) => {
    await member.keyboard.press('Control+k');
    await member.getByRole('combobox', { name: 'Go to anything' }).fill(words);
    await expect(member.getByRole('option', { name: option, exact: true })).toHaveAttribute(
      'aria-selected',
      'true',
    );
    await member.keyboard.press('Enter');
  };
  await command('inbox', 'Inbox');
  await member.getByRole('link', { name: /assigned you an item/ }).click();
  await expect(work.item(member, 'Open a ticket for 1.33').getByRole('textbox')).toBeVisible();
  await expect(member.getByRole('link', { name: 'Inbox', exact: true })).toBeVisible();

  await command('change the t', 'Change the target');
  await work.submitDialog(member, 'Change target', { Target: '1.34' });
  await expect(owner.getByRole('heading', { level: 1 })).toHaveText('prod: 1.32.1 → 1.34');
});

test('a person in two teams decides for each on its own', async ({ pilotage, newPage }) => {
  const page = await setUp(await newPage(), pilotage);
  const affects = page.getByRole('button', { name: 'Affects us', exact: true });
  await page.goto(ENTRY);
  await affects.click();
  await expect(page.getByRole('button', { name: 'Undo' })).toBeVisible();

  await page.getByRole('button', { name: 'Team: Platform' }).click();
  await page.getByRole('menuitem', { name: 'New team' }).click();
  await page.getByLabel('Team name').fill('Data');
  await page.getByRole('button', { name: 'Create team' }).click();
  await expect(page.getByRole('button', { name: 'Team: Data' })).toBeVisible();

  await page.goto(ENTRY);
  await expect(page.getByRole('heading', { name: 'Does it affect Data?' })).toBeVisible();
  await expect(affects).toHaveAttribute('aria-pressed', 'false');
  await page.goto(`${ENTRY}?team=platform`);
  await expect(affects).toHaveAttribute('aria-pressed', 'true');
});

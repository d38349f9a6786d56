import path from 'node:path';
import type { Page } from '@playwright/test';
import { linkIn, startSmtpServer, type ReceivedMail } from '../lib/testing/smtp-server';
import { makeDemo, signInTo, SLOWLY, syncedEntry } from './support/demo';
import { inspect } from './support/inspect';
import { untilIdle } from './support/operator';
import { emailOf, join, setUp } from './support/people';
import { expect, test as base } from './support/test';
import { comment, submitDialog } from './support/work';

type Smtp = Awaited<ReturnType<typeof startSmtpServer>>;

const test = base.extend<{ smtp: Smtp }>({
  async smtp({ atEnd }, provide) {
    const smtp = await startSmtpServer();
    atEnd(smtp.close);
    await provide(smtp);
  },
  settings: ({ smtp }, provide) => provide({ PILOTAGE_SMTP_URL: smtp.url }),
});

async function nextMail({ mails }: Smtp): Promise<ReceivedMail> {
  await expect.poll(() => mails.length, SLOWLY).toBe(1);
  return mails.pop()!;
}

async function confirm(page: Page, mail: ReceivedMail) {
  await page.goto(linkIn(mail, '/mail/confirm/'));
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByRole('heading', { name: 'Address confirmed' })).toBeVisible();
}

async function turnOnMail(page: Page) {
  await page.goto('/account');
  await page.getByRole('button', { name: 'Turn on mail' }).click();
  await submitDialog(page, 'Save');
}

base('without a mail server, nothing speaks of mail', async ({ pilotage, newPage }) => {
  const owner = await setUp(await newPage(), pilotage);
  await owner.getByRole('link', { name: 'Settings' }).click();
  await owner.getByRole('button', { name: 'Invite' }).click();
  await expect(owner.getByRole('dialog')).not.toContainText(/mail/i);
  await owner.goto('/account');
  await expect(owner.getByRole('main')).not.toContainText(/mail/i);
});

test('a mention is mailed to a confirmed address, across a kill, until one click stops it', async ({
  pilotage,
  newPage,
  smtp,
}) => {
  const owner = await setUp(await newPage(), pilotage);
  const member = await join(await newPage(), owner);
  await turnOnMail(member);
  const confirmation = await nextMail(smtp);
  expect(confirmation.recipients).toEqual([emailOf('Test Member')]);
  for (const link of confirmation.text!.match(/http\S+/g)!) expect((await fetch(link)).status).toBe(200);
  await member.reload();
  await expect(member.getByText('Waiting for the address to be confirmed')).toBeVisible();
  await inspect(member, 'an account with mail');
  const reader = await newPage();
  await reader.goto(linkIn(confirmation, '/mail/stop/'));
  await inspect(reader, "a mail's page");
  await confirm(reader, confirmation);
  await expect(member.getByText('Waiting for the address to be confirmed')).toBeHidden();

  smtp.refusals.push(451);
  await owner.goto(`/notes/${await syncedEntry(pilotage)}`);
  await comment(owner, '@test.member is this ours?');
  await expect.poll(() => smtp.refusals).toEqual([]);
  await pilotage.stop('SIGKILL');
  await pilotage.start();
  const mention = await nextMail(smtp);
  expect(mention.text).toContain('is this ours?');
  await untilIdle(pilotage);
  expect(smtp.mails).toEqual([]);

  const { url } = (mention.headers.get('list') as unknown as { unsubscribe: { url: string } }).unsubscribe;
  expect(await (await fetch(url)).text()).toContain('Stop these mails?');
  const body = new URLSearchParams({ 'List-Unsubscribe': 'One-Click' });
  expect((await fetch(url, { method: 'POST', body, redirect: 'error' })).status).toBe(200);
  await member.reload();
  await expect(member.getByText('chose to stop these mails')).toBeVisible();
});

test('an invitation is mailed, and its link is shown too', async ({ pilotage, newPage, smtp }) => {
  const owner = await setUp(await newPage(), pilotage);
  await owner.getByRole('link', { name: 'Settings' }).click();
  await owner.getByRole('button', { name: 'Invite' }).click();
  await owner.getByLabel('Mail it to').fill('new@example.com');
  await owner.getByRole('button', { name: 'Create link' }).click();
  const link = linkIn(await nextMail(smtp), '/join/');
  await expect(owner.getByRole('dialog')).toContainText(link);
  await expect(owner.getByText('Mailed to new@example.com')).toBeVisible();
  expect(pilotage.output).not.toContain(link);
  await owner.goto(link);
  await expect(owner.getByRole('heading', { name: 'Join Platform' })).toBeVisible();
});

test('an e-mail destination takes a test once it is confirmed', async ({ pilotage, newPage, smtp }) => {
  const owner = await setUp(await newPage(), pilotage);
  await owner.goto('/teams/platform/settings/destinations');
  await owner.getByRole('button', { name: 'Add destination' }).click();
  await submitDialog(owner, 'Add', { Kind: 'E-mail', 'E-mail address': 'list@example.com', Name: 'List' });
  const waiting = owner.getByText('Waiting for the address to be confirmed');
  await expect(waiting).toBeVisible();
  await confirm(await newPage(), await nextMail(smtp));
  await expect(waiting).toBeHidden();
  await owner.getByRole('button', { name: 'Send a test' }).click();
  expect(await nextMail(smtp)).toMatchObject({
    subject: 'A test from Pilotage, for Platform',
    recipients: ['list@example.com'],
  });
});

test('a restored copy keeps the choice, and mails nobody by itself', async ({
  pilotage,
  newPage,
  smtp,
  install,
}) => {
  const [demo, page] = [await makeDemo(pilotage), await newPage()];
  await signInTo(page, pilotage.url, demo);
  await turnOnMail(page);
  await confirm(page, await nextMail(smtp));
  const file = path.join(pilotage.folder, 'backup');
  await pilotage.run(['backup', file]);

  const copy = await install({ PILOTAGE_SMTP_URL: smtp.url });
  expect((await copy.run(['restore', file])).stdout).toContain('No address is mailed');
  await untilIdle(await copy.start());
  expect(smtp.mails).toEqual([]);
  await signInTo(page, copy.url, demo);
  await page.goto(`${copy.url}/account`);
  await expect(page.getByText(`At once, to ${demo.email}`)).toBeVisible();
  await page.getByRole('button', { name: 'Send a new link' }).click();
  await confirm(page, await nextMail(smtp));
});

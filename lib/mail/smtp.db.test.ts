import type { SMTPServerOptions } from 'smtp-server';
import { expect, it, onTestFinished, vi } from 'vitest';
import { log } from '@/lib/platform/log';
import { freshDatabase } from '@/lib/testing/database';
import { withMailServer } from '@/lib/testing/mail';
import { startSmtpServer } from '@/lib/testing/smtp-server';
import type { Mail } from './model';
import { send } from './smtp';

freshDatabase();
const smtp = withMailServer();
const to = { id: 'box', address: 'reader@example.com' };
const mail: Mail = { subject: 'Hello', why: 'A test.' };
const PASSWORD = 'p@ss:/#?wörd';

async function serverWith(options: SMTPServerOptions, url: (host: string) => string) {
  const passwords: unknown[] = [];
  const server = await startSmtpServer({
    ...options,
    onAuth({ password, username }, _session, done) {
      passwords.push(password);
      done(password === PASSWORD ? null : new Error(`${password} is wrong`), { user: username });
    },
  });
  onTestFinished(server.close);
  vi.stubEnv('PILOTAGE_SMTP_URL', url(server.host));
  return { ...server, passwords };
}

it('signs in after STARTTLS, and over TLS from the start only with a certificate that it may trust', async () => {
  const starting = await serverWith({}, (host) => `smtp://user:${PASSWORD}@${host}`);
  await send(to, mail, 'key');
  expect(starting.mails).toMatchObject([{ wasEncrypted: true, recipients: [to.address] }]);

  const secure = await serverWith(
    { secure: true },
    (host) => `smtps://user:${encodeURIComponent(PASSWORD)}@${host}`,
  );
  expect(await send(to, mail, 'key')).toMatchObject({ result: 'retry' });
  expect(secure.passwords).toEqual([]);
  vi.stubEnv('PILOTAGE_SMTP_URL', `${process.env.PILOTAGE_SMTP_URL}?tls.rejectUnauthorized=false`);
  await send(to, mail, 'key');
  expect(secure.mails.map(({ messageId }) => messageId)).toEqual([starting.mails[0]?.messageId]);
});

it('keeps the password from a server that offers no TLS where that is required, and from the log', async () => {
  const warn = vi.spyOn(log, 'warn');
  onTestFinished(() => warn.mockRestore());
  const plain = await serverWith(
    { disabledCommands: ['STARTTLS'], allowInsecureAuth: true },
    (host) => `smtp://user:hunter2@${host}?requireTLS=true`,
  );
  expect((await send(to, mail, 'key')).answer).toMatch(/no encrypted connection/);
  expect(plain.passwords).toEqual([]);

  vi.stubEnv('PILOTAGE_SMTP_URL', `smtp://user:hunter2@${plain.host}`);
  expect(await send(to, mail, 'key')).toEqual({
    result: 'gone',
    answer: expect.stringMatching(/password \(535\)/),
  });
  expect(warn).toHaveBeenCalledTimes(2);
  expect(JSON.stringify(warn.mock.calls)).not.toContain('hunter2');
});

it("lets no header, markup or link through in users' text", async () => {
  const text =
    'x\r\nBcc: other@example.com\r\n.\r\n<a href="https://evil.example/a">`<b>`</a> www.evil.example =?utf-8?q?=0A?= \u202e';
  const line = { text, note: text, quote: text, href: '/teams/a' };
  await send(
    to,
    { subject: text, sections: [{ heading: text, lines: [line] }], paragraphs: [text], why: text },
    'key',
  );
  const [got] = smtp.mails;
  expect(got?.recipients).toEqual([to.address]);
  expect(got?.headers.has('bcc')).toBe(false);
  expect(got?.subject).toMatch(/^x Bcc: other@example.com \. <a .* = \?utf-8\?q\?=0A\?=\s*$/);
  expect(got?.html).not.toMatch(/<b>|\u202e/);
  const hosts = `${got?.subject} ${got?.text} ${got?.html}`.match(/(?<=:\/\/)[^/]+|www\./g);
  expect(new Set(hosts)).toEqual(new Set(['127.0.0.1:3000']));
});

import { expect, it } from 'vitest';
import { explain } from './explain';
import { readSettings } from './settings';

const mailOf = (url: string, from = '') =>
  readSettings({ PILOTAGE_SMTP_URL: url, PILOTAGE_SMTP_FROM: from }).mail;
const verified = { rejectUnauthorized: true };

it.each([
  ['smtp://relay.example.com:25', { port: 25, secure: false, requireTLS: false, tls: verified }],
  ['smtp://u:p@mail.example.com', { port: 587, secure: false, requireTLS: true, tls: verified }],
  ['smtp://u:p@127.0.0.1.example.com', { requireTLS: true, tls: verified }],
  ['smtps://u:p@mail.example.com', { port: 465, secure: true, tls: verified }],
  ['smtp://u:p@[::1]:2525', { host: '::1', requireTLS: false, tls: { rejectUnauthorized: false } }],
  ['smtp://u:p@relay:25?ignoreTLS=true', { requireTLS: false, ignoreTLS: true }],
  [
    'smtp://relay/?requireTLS=true&tls.rejectUnauthorized=false',
    { requireTLS: true, tls: { rejectUnauthorized: false } },
  ],
  ['smtp://me%40example.com:p%2F%25@relay', { auth: { user: 'me@example.com', pass: 'p/%' } }],
  [
    'smtp://me@example.com:a#b/c?d@e:f+ü 9%@relay',
    { host: 'relay', auth: { user: 'me@example.com', pass: 'a#b/c?d@e:f+ü 9%' } },
  ],
])('reads %s', (url, server) => expect(mailOf(url)?.server).toMatchObject(server));

it.each([
  'http://u:hunter2@relay',
  'relay:25',
  'smtp://u:hunter2',
  'smtp://hunter2@relay',
  'smtp://u:hunter2@relay:99999',
  'smtp://u:hunter2@relay?debug=true',
])('refuses %s without quoting it', async (url) => {
  const { message } = await Promise.resolve(url)
    .then(mailOf)
    .then(() => ({ message: '' }), explain);
  expect(message).toMatch(/^PILOTAGE_SMTP_URL /);
  expect(message).not.toContain('hunter2');
});

it('sends as the setting says, or else as a user name that is an address', () => {
  expect(mailOf('')).toBeNull();
  expect(mailOf('smtp://apikey:p@relay')?.from).toBeNull();
  expect(mailOf('smtp://me@example.com:p@relay')?.from).toEqual({
    name: 'Pilotage',
    address: 'me@example.com',
  });
  expect(mailOf('smtp://relay', '"Ops, EU" <ops@example.com>')?.from).toEqual({
    name: 'Ops, EU',
    address: 'ops@example.com',
  });
  expect(() => mailOf('smtp://relay', 'a@example.com, b@example.com')).toThrow('PILOTAGE_SMTP_FROM');
});

import { expect, it } from 'vitest';
import { readSettings } from '@/lib/platform/settings';
import { isPublic, objectionTo } from './address-rule';

const allowing = (text: string) => readSettings({ PILOTAGE_OUTBOUND_ALLOW: text }).outboundAllow;

it.each(
  `0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.1 100.100.100.200
   192.0.0.192 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 fec0::1 ff02::1
   ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::7f00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1`.split(/\s+/),
)('%s is not public', (address) => expect(isPublic(address)).toBe(false));

it.each('8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808'.split(' '))(
  '%s is public',
  (address) => expect(isPublic(address)).toBe(true),
);

it('objects to a name of which any address is private, and to plain HTTP', () => {
  const url = new URL('https://hooks.example.com/a');
  expect(objectionTo(url, ['8.8.8.8'], [])).toBeNull();
  expect(objectionTo(url, ['8.8.8.8', '10.0.0.1'], [])).toMatch(/PILOTAGE_OUTBOUND_ALLOW/);
  expect(objectionTo(new URL('http://hooks.example.com/a'), ['8.8.8.8'], [])).toMatch(/https/);
});

it.each([
  ['http://Bot.Internal/a', ' BOT.internal , other', true],
  ['https://bot.internal/a', 'bot.internal:443', true],
  ['http://bot.internal/a', 'bot.internal:80', true],
  ['http://[::1]:81/a', '::1', true],
  ['http://[::1]:81/a', '[::1]:81', true],
  ['http://0x7f.1/a', '127.0.0.1', true],
  ['http://bot.internal:81/a', 'bot.internal:80', false],
  ['http://a.bot.internal/a', 'bot.internal', false],
  ['http://bot.internal@other.internal/a', 'bot.internal', false],
  ['http://localhost/a', '127.0.0.1', false],
])('%s with "%s" allowed: %s', (url, setting, isTaken) => {
  expect(objectionTo(new URL(url), ['10.0.0.1'], allowing(setting)) === null).toBe(isTaken);
});

it.each(['http://bot.internal', '10.0.0.0/8', '*.internal', 'a:b'])(
  'refuses to start with %s allowed',
  (text) => {
    expect(() => allowing(text)).toThrow(/must be hosts with commas/);
  },
);

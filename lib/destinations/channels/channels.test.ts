import type { ServerResponse } from 'node:http';
import { createHmac } from 'node:crypto';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { allowedReceiver } from '@/lib/testing/destinations';
import { startForwardProxy } from '@/lib/testing/forward-proxy';
import { HOOK_KEY, type Answer } from '@/lib/testing/receiver';
import { messageOf } from '../message';
import { CHANNELS } from '.';

const { slack, teams, webhook } = CHANNELS;
const secret = webhook.newSecret!();

function letter(text = 'A blocker', count = 1) {
  const item = { id: 'a', text, url: `/teams/a/clusters/${'c'.repeat(100)}`, clusters: ['prod'] };
  const telling = { title: text, items: Array(count).fill(item), advice: 'Mend it.', url: '/teams/a' };
  return { id: 'one', createdAt: new Date(0), message: messageOf('finding.blocker', 'a', telling) };
}

async function sent(channel = webhook, answer: Answer = 200, what = letter()) {
  const receiver = await allowedReceiver(answer);
  const attempt = await channel.send({ target: receiver.url, secret }, what);
  return { ...receiver.got[0]!, attempt, payload: receiver.payloads()[0] };
}

const saying =
  (status: number, body = '', headers = {}) =>
  (response: ServerResponse) =>
    response.writeHead(status, headers).end(body);

describe('a webhook', () => {
  it('is signed as Standard Webhooks says', async () => {
    const { headers, body, payload } = await sent();
    const signed = createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
      .update(`one.${headers['webhook-timestamp']}.${body}`)
      .digest('base64');
    expect(headers).toMatchObject({ 'webhook-id': 'one', 'webhook-signature': `v1,${signed}` });
    expect(Number(headers['content-length'])).toBe(Buffer.byteLength(body));
    expect(payload).toMatchObject({
      type: 'finding.blocker',
      timestamp: '1970-01-01T00:00:00.000Z',
      data: { clusters: ['prod'], url: 'http://127.0.0.1:3000/teams/a' },
    });
  });

  it('reads Retry-After as seconds or as a date, and passes over anything else', async () => {
    const waitOf = async (value: string) =>
      (await sent(webhook, saying(429, '', { 'retry-after': value }))).attempt.waitMs;
    expect(await waitOf('3600')).toBe(3_600_000);
    expect(await waitOf(new Date(Date.now() + 7_200_000).toUTCString())).toBeCloseTo(7_200_000, -6);
    expect(await waitOf('soon')).toBeUndefined();
  });

  it('follows no redirect', async () => {
    const other = await allowedReceiver();
    const { attempt } = await sent(webhook, saying(307, '', { location: other.url }));
    expect(attempt).toMatchObject({ result: 'retry', answer: expect.stringContaining('not followed') });
    expect(other.got).toEqual([]);
  });

  it('goes through the proxy, which alone may know an allowed name', async () => {
    const [{ port, got }, proxy] = [await allowedReceiver(), await startForwardProxy()];
    onTestFinished(proxy.stop);
    for (const [name, value] of Object.entries({
      HTTP_PROXY: proxy.url,
      NO_PROXY: '-',
      PILOTAGE_OUTBOUND_ALLOW: 'bot.test',
    }))
      vi.stubEnv(name, value);
    await webhook.send({ target: `http://bot.test:${port}/`, secret }, letter());
    expect([proxy.tunnels, got.length]).toEqual([[`bot.test:${port}`], 1]);
  });

  it('reads only the start of an answer that never ends', async () => {
    const { attempt } = await sent(webhook, (response) => response.writeHead(200).write('x'.repeat(5000)));
    expect(attempt.result).toBe('delivered');
  });
});

it.each([
  ['webhook', 204, '', 'delivered'],
  ['webhook', 404, '', 'retry'],
  ['webhook', 400, '', 'retry'],
  ['webhook', 410, '', 'gone'],
  ['slack', 200, 'ok', 'delivered'],
  ['slack', 400, 'invalid_payload', 'rejected'],
  ['slack', 403, 'action_prohibited', 'gone'],
  ['slack', 404, 'no_service', 'gone'],
  ['slack', 410, 'channel_is_archived', 'gone'],
  ['slack', 429, 'rate_limited', 'retry'],
  ['slack', 500, 'rollup_error', 'retry'],
  ['teams', 202, '', 'delivered'],
  ['teams', 400, '{"error":{"code":"WorkflowTriggerIsNotEnabled"}}', 'gone'],
  ['teams', 200, 'Microsoft Teams endpoint returned HTTP error 429 with ContextId 1', 'retry'],
] as const)('%s, answered %d %s, is %s', async (kind, status, body, result) => {
  expect((await sent(CHANNELS[kind], saying(status, body))).attempt.result).toBe(result);
});

describe.each([
  ['slack', slack],
  ['teams', teams],
  ['webhook', webhook],
] as const)('%s', (_kind, channel) => {
  it('reaches loopback by no name, unless that name is allowed', async () => {
    const { got, port } = await allowedReceiver();
    vi.stubEnv('PILOTAGE_OUTBOUND_ALLOW', '');
    for (const host of ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]']) {
      const target = `http://${host}:${port}/`;
      await expect(channel.accept(target)).rejects.toThrow(/loopback/);
      expect((await channel.send({ target, secret }, letter())).answer).toMatch(/loopback/);
    }
    expect(got).toEqual([]);
  });

  it('says nothing of the address when it fails', async () => {
    const receiver = await allowedReceiver(saying(500, `Cannot POST /hooks/${HOOK_KEY}`), (response) =>
      response.destroy(),
    );
    const send = async () => (await channel.send({ target: receiver.url, secret }, letter())).answer;
    expect([await send(), await send()]).toEqual([
      'It answered 500 Internal Server Error.',
      'The connection was cut.',
    ]);
  });
});

it("gives Slack's notification what to do, and the link", async () => {
  const one = letter();
  const { text } = JSON.parse((await sent(slack, 200, one)).body);
  expect(text).toBe(`${one.message.title}. ${one.message.advice} ${one.message.url}`);
});

describe.each([
  ['slack', slack],
  ['teams', teams],
] as const)('a message to %s', (_kind, channel) => {
  it('keeps what users typed as text', async () => {
    const typed =
      '<!channel> @here <at>all</at> <https://a.example|b> [b](https://a.example) {{DATE(1)}} *b*\r\n# c';
    const { body } = await sent(channel, 200, letter(typed));
    expect(body).not.toMatch(/<!|@here|<at>|<https|\]\(|\{\{|\\[rn]|"(type":"(mrkdwn|TextBlock)|link_names)/);
    expect(body.replaceAll('\u2060', '')).toContain(typed.replace('\r\n', ' '));
  });

  it("stays within Teams' 28 KB, counted in UTF-16, and says what it left out", async () => {
    const { body } = await sent(channel, 200, letter('`a` b '.repeat(999), 300));
    expect(body.length * 2).toBeLessThan(28_000);
    expect(body).toContain('And 292 more.');
  });
});

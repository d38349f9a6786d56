import { once } from 'node:events';
import { createServer, type OutgoingHttpHeaders } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import timers from 'node:timers/promises';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { read } from '@/lib/testing/clusters/inputs';
import { startForwardProxy } from '@/lib/testing/forward-proxy';
import { pushSnapshot } from './push';

beforeEach(() => {
  vi.spyOn(timers, 'setTimeout').mockResolvedValue(undefined);
  syncBuiltinESMExports();
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

type Answer = [status: number, body: object, headers?: OutgoingHttpHeaders];

const snapshot = read('Server Version: v1.31.4');
const receipt = {
  cluster: 'prod eu',
  created: false,
  verdict: 'clear',
  findings: [],
  url: 'http://127.0.0.1/clusters/1',
};

/** The server gives these answers in turn, and then the last one for ever. */
async function pushTo(
  answers: Answer[],
  host = '127.0.0.1',
): Promise<{ receipt: unknown; received: unknown[] }> {
  const received: unknown[] = [];
  const server = createServer(async (request, response) => {
    const [status, body, headers] = answers[received.length] ?? answers.at(-1)!;
    const { url, headers: sent } = request;
    received.push({ url, authorization: sent.authorization, body: await json(request) });
    response.writeHead(status, headers).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://${host}:${(server.address() as AddressInfo).port}/`;
  return { receipt: await pushSnapshot(snapshot, { url, names: ['prod eu'], token: 't0ken' }), received };
}

it('sends the snapshot with the token', async () => {
  expect(await pushTo([[201, receipt]])).toEqual({
    receipt,
    received: [
      { url: '/api/v1/clusters/prod%20eu/snapshots', authorization: 'Bearer t0ken', body: snapshot },
    ],
  });
});

it("passes on the server's problem, and notices another kind of server", async () => {
  await expect(pushTo([[404, { detail: 'There is no such cluster.' }]])).rejects.toThrow(/no such cluster/);
  await expect(pushTo([[200, {}]])).rejects.toThrow(/Check --url/);
});

it('goes through the proxy', async () => {
  const proxy = await startForwardProxy();
  onTestFinished(proxy.stop);
  vi.stubEnv('HTTP_PROXY', proxy.url);
  expect((await pushTo([[201, receipt]], 'pilotage.test')).receipt).toEqual(receipt);
  expect(proxy.tunnels).toEqual([expect.stringMatching(/^pilotage\.test:\d+$/)]);
});

it('waits as long as a busy server says, in seconds or until a date, and a random while more', async () => {
  vi.spyOn(Math, 'random').mockReturnValue(0.5);
  const pushed = await pushTo([
    [429, {}, { 'retry-after': '7' }],
    [503, {}, { 'retry-after': new Date(0).toUTCString() }],
    [201, receipt],
  ]);
  expect(pushed.receipt).toEqual(receipt);
  expect(vi.mocked(timers.setTimeout).mock.calls).toEqual([[7000 + 1000], [0 + 2000]]);
});

it.each([
  ['1', 10],
  ['3600', 0],
  ['soon', 0],
])('gives up on a server that keeps saying Retry-After: %s, after %i waits', async (after, waits) => {
  await expect(pushTo([[429, { detail: 'Too busy.' }, { 'retry-after': after }]])).rejects.toThrow(
    /Too busy/,
  );
  expect(timers.setTimeout).toHaveBeenCalledTimes(waits);
});

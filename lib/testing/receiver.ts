import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Stands in every receiver's URL, and must show nowhere. */
export const HOOK_KEY = 'hook-key-4c1e';

export type Answer = number | ((response: ServerResponse) => void);

/** A hook on loopback. It gives `answers` in turn, and then 200. */
export async function startReceiver(...answers: Answer[]) {
  const got: { headers: IncomingHttpHeaders; body: string; at: number }[] = [];
  const server = createServer(async (request, response) => {
    got.push({ headers: request.headers, body: await text(request), at: Date.now() });
    const answer = answers.shift() ?? 200;
    if (typeof answer === 'function') answer(response);
    else response.writeHead(answer).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    ...{ got, answers, port },
    url: `http://127.0.0.1:${port}/hooks/${HOOK_KEY}`,
    payloads: () => got.map(({ body }) => JSON.parse(body)),
    close: () => void server.close().closeAllConnections(),
  };
}

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { selfSigned } from '../../lib/testing/certificates';
import type { Installation } from './installation';

/** The least helpful reverse proxy: it ends TLS, rewrites Host and adds no forwarding headers. */
export async function tlsProxy({ folder, port }: Installation, host = 'localhost') {
  const { key, cert } = selfSigned(folder, host);
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (request, response) => {
    const headers = { ...request.headers, host: `127.0.0.1:${port}` };
    const onward = forward(
      { host: '127.0.0.1', port, path: request.url, method: request.method, headers },
      (answer) => answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
    response.on('close', () => onward.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `https://${host}:${(server.address() as AddressInfo).port}`,
    cert,
    stop: () => server.close().closeAllConnections(),
  };
}

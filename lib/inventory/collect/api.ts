import { isIP } from 'node:net';
import { checkServerIdentity } from 'node:tls';
import pRetry from 'p-retry';
import { Refusal } from '@/lib/platform/errors';
import { agentFor, hostOf } from '@/lib/platform/proxy';
import { textAt } from '../snapshot/values';
import { credentialsOf, type Credentials } from './credentials';
import { exchange, jsonIn, NoReply, type Reply, type Request } from './exchange';
import { dataOrFile, type Target } from './kubeconfig';

const TIMEOUT_MS = 70_000;

/** All that the collector can do to a cluster: GET a path. It rejects with a `ReadFailure`. */
export type Get = (path: string) => Promise<string>;

/** Its message holds nothing of the reply, which may quote objects or credentials. */
export class ReadFailure extends Error {
  /** `status` is null if no reply came. */
  constructor(
    readonly status: number | null,
    code = `HTTP ${status}`,
  ) {
    super(code);
  }
}

/** The server no longer has the moment at which a list began. It may offer a token that goes on from the present. */
export class ListExpired extends ReadFailure {
  constructor(readonly next: string) {
    super(410);
  }
}

export function connect(target: Target): Get {
  const base = target.server.origin + target.server.pathname.replace(/\/$/, '');
  const connection = connectionTo(target);
  let credentials: Credentials | undefined;

  let silences = 0;
  async function send(path: string): Promise<Reply> {
    if (!credentials || credentials.expiresAt <= Date.now()) credentials = await credentialsOf(target);
    const { cert, key, headers } = credentials;
    const reply = await exchange(new URL(base + path), {
      ...connection,
      cert,
      key,
      headers: { ...headers, accept: 'application/json, */*', 'user-agent': 'pilotage-collect' },
    }).catch((error) => {
      if (!(error instanceof NoReply)) throw error;
      // One slow list is a gap. After two in a row, each of the others would be waited for in vain.
      if (target.timeoutMs && error.message === 'ETIMEDOUT' && ++silences > 1)
        throw new Refusal(
          'unavailable',
          'The cluster stopped answering. If it is only slow, raise --timeout.',
        );
      throw new ReadFailure(null, error.message);
    });
    silences = 0;
    return reply;
  }

  let wereAccepted = false;
  async function get(path: string): Promise<string> {
    let reply = await send(path);
    // A token can run out in the middle of a collection without having said when.
    if (reply.status === 401 && wereAccepted) {
      credentials = undefined;
      reply = await send(path);
    }
    wereAccepted = reply.status !== 401;
    if (reply.status === 200) return reply.text;
    if (reply.status === 410) throw new ListExpired(textAt(jsonIn(reply.text), 'metadata', 'continue'));
    throw new ReadFailure(reply.status);
  }

  return (path) =>
    pRetry(() => get(path), {
      retries: 2,
      minTimeout: 500,
      shouldRetry: (error) => error instanceof ReadFailure && isPassing(error),
    });
}

function connectionTo({ server, proxy, cluster, timeoutMs = TIMEOUT_MS }: Target): Request {
  const name = cluster['tls-server-name'] ?? hostOf(server);
  return {
    timeoutMs,
    agent: agentFor(server, proxy),
    ca: dataOrFile(cluster['certificate-authority-data'], cluster['certificate-authority']),
    rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
    // TLS can't ask for an IP address by name, but the certificate must still be for it.
    servername: isIP(name) ? '' : name,
    checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate),
  };
}

function isPassing({ status, message }: ReadFailure): boolean {
  return status === null ? message === 'ECONNRESET' : status === 429 || status >= 500;
}

export async function getJson(get: Get, path: string): Promise<unknown> {
  const value = jsonIn(await get(path));
  if (value === undefined) throw new ReadFailure(null, 'the reply is not JSON');
  return value;
}

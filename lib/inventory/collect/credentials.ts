import type { OutgoingHttpHeaders } from 'node:http';
import { decodeText } from '@/lib/platform/decode';
import { dataOrFile, readNamed, type Target } from './kubeconfig';
import type { User } from './kubeconfig-schema';
import { runPlugin } from './plugin';

export interface Credentials {
  headers: OutgoingHttpHeaders;
  cert?: Buffer | string;
  key?: Buffer | string;
  /** In milliseconds since 1970. NaN if they don't say. */
  expiresAt: number;
}

/** What kubectl would present for this user. A plugin is asked only if the kubeconfig itself gives nothing. */
export async function credentialsOf(target: Target): Promise<Credentials> {
  const { user } = target;
  const authorization = authorizationOf(user);
  const cert = dataOrFile(user['client-certificate-data'], user['client-certificate']);
  const key = dataOrFile(user['client-key-data'], user['client-key']);
  if (!user.exec || authorization || (cert && key))
    return { headers: headersOf(user, authorization), cert, key, expiresAt: NaN };

  const status = await runPlugin(user.exec, target);
  return {
    headers: headersOf(user, status.token ? `Bearer ${status.token}` : undefined),
    cert: status.clientCertificateData ?? undefined,
    key: status.clientKeyData ?? undefined,
    expiresAt: Date.parse(status.expirationTimestamp ?? ''),
  };
}

function authorizationOf(user: User): string | undefined {
  const token = user.tokenFile
    ? decodeText(readNamed(user.tokenFile))
    : (user.token ?? user['auth-provider']?.config?.['id-token']);
  if (token) return `Bearer ${token.trim()}`;
  return (
    user.username && `Basic ${Buffer.from(`${user.username}:${user.password ?? ''}`).toString('base64')}`
  );
}

function headersOf(user: User, authorization: string | undefined): OutgoingHttpHeaders {
  const headers = Object.entries({
    authorization,
    'impersonate-user': user.as,
    'impersonate-uid': user['as-uid'],
    'impersonate-group': user['as-groups'],
  });
  for (const [name, values] of Object.entries(user['as-user-extra'] ?? {}))
    headers.push([`impersonate-extra-${encodeURIComponent(name)}`, values]);
  return Object.fromEntries(headers.filter(([, value]) => value?.length));
}

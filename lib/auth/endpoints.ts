import CredentialsProvider from 'next-auth/providers/credentials';
import { cookies } from 'next/headers';
import { NextRequest } from 'next/server';
import { bodyOf } from '@/lib/platform/bodies';
import { Refusal } from '@/lib/platform/errors';
import { ADDRESS_HEADER } from './client-address';
import { privateCookie } from './cookies';
import { withMark } from './devices';
import { runNextAuth } from './next-auth';
import { finishAtProvider, startAtProvider } from './oidc/flow';
import { signInWithPassword, type NewSignIn } from './password-sign-in';
import { redeemResetLink } from './reset-links';
import { credentialsSchema, resetSchema } from './schema';

const MOST_BODY_BYTES = 16 * 1024;
const DEVICE_SECONDS = 365 * 86_400;

/** The steps of next-auth that Pilotage uses. Its others, such as the one that writes to the log, are closed. */
export async function handleAuthRequest(incoming: NextRequest, step: string): Promise<Response> {
  if (incoming.method === 'GET' && step === 'callback/oidc') return finishAtProvider(incoming);
  const { request, fields } = await asPlainForm(incoming);
  const address = request.headers.get(ADDRESS_HEADER) ?? '';
  switch (`${request.method} ${step}`) {
    case 'GET csrf':
      return runNextAuth(request, step);
    case 'POST signout':
      return unlessStale(await runNextAuth(request, step));
    case 'POST signin/oidc':
      return unlessStale(await startAtProvider(request, fields, address));
    case 'POST callback/credentials':
      return signInBy(request, 'credentials', (marks) =>
        signInWithPassword(credentialsSchema.parse(fields), { address, marks }),
      );
    case 'POST callback/reset':
      return signInBy(request, 'reset', () => redeemResetLink(resetSchema.parse(fields)));
    default:
      throw new Refusal('not-found', 'There is nothing here. Sign in at /sign-in.');
  }
}

async function signInBy(
  request: NextRequest,
  id: string,
  check: (marks: string) => Promise<NewSignIn>,
): Promise<Response> {
  const jar = await cookies();
  const { name, options } = privateCookie('device');
  const marks = jar.get(name)?.value ?? '';
  let attempt: Promise<NewSignIn> | undefined;
  const authorize = async (): Promise<{ id: string }> => ({ id: (await (attempt = check(marks))).token });
  const response = await runNextAuth(
    request,
    `callback/${id}`,
    CredentialsProvider({ id, credentials: {}, authorize }),
  );
  // next-auth turns an error into a redirect. Waiting for the attempt again throws it as it was.
  const signIn = await attempt;
  if (signIn) jar.set(name, await withMark(signIn.userId, marks), { ...options, maxAge: DEVICE_SECONDS });
  return unlessStale(response);
}

/** next-auth answers a wrong CSRF token as it does a success, but for the address that it gives. */
async function unlessStale(response: Response): Promise<Response> {
  if (`${response.headers.get('location')} ${await response.clone().text()}`.includes('?csrf=true'))
    throw new Refusal('forbidden', 'The browser did not send its cookies. Allow them, and reload the page.');
  return response;
}

/** The request with a bounded form body and no query, which next-auth would pass on to the provider. */
async function asPlainForm(
  incoming: NextRequest,
): Promise<{ request: NextRequest; fields: Record<string, string> }> {
  const body = await (await bodyOf(incoming, MOST_BODY_BYTES)).text();
  const headers = new Headers(incoming.headers);
  headers.set('content-type', 'application/x-www-form-urlencoded');
  const { method, nextUrl } = incoming;
  return {
    request: new NextRequest(nextUrl.origin + nextUrl.pathname, { method, headers, body: body || null }),
    fields: Object.fromEntries(new URLSearchParams(body)),
  };
}

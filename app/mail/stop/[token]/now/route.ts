import { respond } from '@/app/http';
import type { PageInput } from '@/app/page-data';
import { stopMail } from '@/lib/mail/consent';
import { paths } from '@/lib/platform/paths';

// The address in `List-Unsubscribe`. A mail program posts to it (RFC 8058), or opens it in a browser.

type Context = Pick<PageInput<'token'>, 'params'>;

export function POST(_: Request, { params }: Context): Promise<Response> {
  return respond(async () => {
    await stopMail((await params).token);
    return new Response('These mails have stopped.\n');
  });
}

export async function GET(_: Request, { params }: Context): Promise<Response> {
  const location = paths.stopMail(encodeURIComponent((await params).token));
  return new Response(null, { status: 303, headers: { location } });
}

import { respond } from '@/app/http';
import type { PageInput } from '@/app/page-data';
import { inBackground } from '@/lib/background/background';
import { formatSchema } from '@/lib/exports/formats';
import { openLink } from '@/lib/teams/links';

export function GET({ url }: Request, { params }: Pick<PageInput<'token'>, 'params'>): Promise<Response> {
  return respond(async () => {
    const { scope, name: owner } = await openLink('owner', (await params).token);
    return inBackground(
      'exportOwner',
      scope,
      owner,
      formatSchema.parse(new URL(url).searchParams.get('format')),
    );
  });
}

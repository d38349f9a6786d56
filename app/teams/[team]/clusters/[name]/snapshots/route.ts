import { filesOf, requireSameOrigin, respond } from '@/app/http';
import type { PageInput } from '@/app/page-data';
import { signedInScope } from '@/lib/auth/guards';
import { uploadSnapshot } from '@/lib/background/upload';
import { LIMITS } from '@/lib/inventory/snapshot/limits';

export function POST(
  request: Request,
  { params }: Pick<PageInput<'team' | 'name'>, 'params'>,
): Promise<Response> {
  return respond(async () => {
    const { team, name } = await params;
    const scope = await signedInScope(team);
    requireSameOrigin(request);
    const complete = new URL(request.url).searchParams.get('complete') === 'true';
    return uploadSnapshot(scope, name, { files: () => filesOf(request, LIMITS.bytes) }, { complete });
  });
}

import { respond } from '@/app/http';
import type { PageInput } from '@/app/page-data';
import { publicUrl } from '@/lib/auth/visitor';
import { inBackground } from '@/lib/background/background';
import { openLink } from '@/lib/teams/links';

export function GET(_: Request, { params }: Pick<PageInput<'token'>, 'params'>): Promise<Response> {
  return respond(async () => {
    const { scope } = await openLink('calendar', (await params).token);
    return inBackground('teamCalendar', scope, await publicUrl());
  });
}

'use server';

import { asMember, type Outcome } from '@/lib/auth/guards';
import { publicUrl } from '@/lib/auth/visitor';
import { id } from '@/lib/platform/fields';
import { paths } from '@/lib/platform/paths';
import { createLink, revokeLink } from '@/lib/teams/links';
import { calendarLinkSchema } from '@/lib/teams/schema';

/** Gives the link. */
export async function createCalendarLinkAction(team: string, input: unknown): Promise<Outcome<string>> {
  return asMember(
    team,
    async (scope) =>
      (await publicUrl()) +
      paths.calendar(await createLink(scope, 'calendar', calendarLinkSchema.parse(input))),
  );
}

export async function revokeLinkAction(team: string, linkId: unknown): Promise<Outcome> {
  return asMember(team, (scope) => revokeLink(scope, id.parse(linkId)));
}

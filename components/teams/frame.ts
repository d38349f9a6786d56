import { cache } from 'react';
import { pulseIn, type Pulse } from '@/lib/activity/inbox';
import { People } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';

/** What the header and the layouts around a page need of a team, read once for each request. */
export const frameOf = cache((scope: TeamScope): Promise<{ people: People; pulse: Pulse }> =>
  scope.read(async (tx) => ({ people: await People.of(tx), pulse: await pulseIn(tx, scope.userId) })),
);

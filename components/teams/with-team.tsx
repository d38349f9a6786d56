import type { ReactNode } from 'react';
import type { TeamScope } from '@/lib/teams/scope';
import { frameOf } from './frame';
import { ActingTeamProvider } from './team-context';

/** Lets the components inside act for a team. For a visitor there is none, and they are not rendered. */
export async function WithTeam({
  scope,
  children,
}: {
  scope: TeamScope | null;
  children: ReactNode;
}): Promise<ReactNode> {
  if (!scope) return children;
  const { people } = await frameOf(scope);
  const members = people.all.filter((person) => !person.left).map(({ id }) => people.get(id));
  return (
    <ActingTeamProvider
      team={{ slug: scope.slug, me: people.get(scope.userId), canWork: scope.can('work'), members }}
    >
      {children}
    </ActingTeamProvider>
  );
}

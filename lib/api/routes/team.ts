import * as z from 'zod';
import { inboxOf, markRead, readMarkSchema } from '@/lib/activity/inbox';
import { inBackground } from '@/lib/background/background';
import { ownerLabelOf } from '@/lib/inventory/owners/queries';
import { ownerLabelField } from '@/lib/owners/schema';
import { Role } from '@/lib/platform/database/types';
import { paths } from '@/lib/platform/paths';
import { listMembers, People } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';
import { fields } from '../input';
import { route, type Routes } from '../route';
import { contactShape, count, optionalText, personShape, text } from '../shapes/common';

const teamShape = z.object({
  slug: text,
  name: text,
  url: text,
  maker: personShape,
  readOnly: z.boolean(),
  ownerLabel: optionalText,
});

async function teamView(scope: TeamScope, url: string): Promise<z.input<typeof teamShape>> {
  const [people, ownerLabel] = await scope.read(
    async (tx) => [await People.of(tx), await ownerLabelOf(tx)] as const,
  );
  const { slug, name, userId } = scope;
  return {
    slug,
    name,
    url: url + paths.team(slug),
    maker: people.get(userId),
    readOnly: !scope.can('work'),
    ownerLabel,
  };
}

export const teamRoutes: Routes = {
  getTeam: route({
    method: 'GET',
    path: '/team',
    summary: "Get the token's team, maker and access",
    description: 'A push-only token gets only `ownerLabel`.',
    access: 'read',
    response: teamShape,
    pushOnly: teamShape.pick({ ownerLabel: true }),
    handle: ({ scope, url }) => teamView(scope, url),
  }),

  changeTeam: route({
    method: 'PATCH',
    path: '/team',
    summary: 'Name the namespace label that says who owns a workload',
    description: 'Its value is kept from snapshots that are taken after this. `null` names none.',
    access: 'write',
    body: fields({ ownerLabel: ownerLabelField.optional() }),
    response: teamShape,
    async handle({ scope, body: { ownerLabel }, url }) {
      if (ownerLabel !== undefined) await inBackground('setOwnerLabel', scope, ownerLabel);
      return teamView(scope, url);
    },
  }),

  listMembers: route({
    method: 'GET',
    path: '/members',
    summary: "List the team's members",
    description: 'People and tokens are managed only by someone who is signed in.',
    access: 'read',
    response: z.object({ members: z.array(contactShape.extend({ role: z.enum(Role) })) }),
    handle: async ({ scope }) => ({ members: await listMembers(scope) }),
  }),

  getInbox: route({
    method: 'GET',
    path: '/inbox',
    summary: "Get the inbox of the token's maker, newest first",
    access: 'read',
    response: z.object({
      notifications: z.array(
        z.object({
          id: count,
          kind: z.enum(['mention', 'reply', 'assignment', 'news', 'destination']),
          read: z.boolean(),
          at: z.date(),
          actor: personShape.nullable(),
          subject: optionalText,
          cluster: optionalText,
          quote: optionalText,
          url: optionalText,
        }),
      ),
    }),
    handle: async ({ scope, url }) => ({
      notifications: (await inboxOf(scope)).map((line) => ({ ...line, url: line.href && url + line.href })),
    }),
  }),

  markRead: route({
    method: 'PATCH',
    path: '/inbox',
    summary: 'Mark notifications as read, or unread',
    access: 'write',
    body: fields(readMarkSchema.shape),
    handle: ({ scope, body }) => markRead(scope, body),
  }),
};

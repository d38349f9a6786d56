import * as z from 'zod';
import { inboxOf, markRead, readMarkSchema } from '@/lib/activity/inbox';
import { Role } from '@/lib/platform/database/types';
import { paths } from '@/lib/platform/paths';
import { listMembers, People } from '@/lib/teams/members';
import { fields } from '../input';
import { route, type Routes } from '../route';
import { contactShape, count, optionalText, personShape, text } from '../shapes/common';

export const teamRoutes: Routes = {
  getTeam: route({
    method: 'GET',
    path: '/team',
    summary: "Get the token's team, maker and access",
    access: 'read',
    response: z.object({ slug: text, name: text, url: text, maker: personShape, readOnly: z.boolean() }),
    handle: async ({ scope, url }) => ({
      slug: scope.slug,
      name: scope.name,
      url: url + paths.team(scope.slug),
      maker: (await scope.read(People.of)).get(scope.userId),
      readOnly: !scope.can('work'),
    }),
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
          kind: z.enum(['mention', 'reply', 'assignment', 'news']),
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

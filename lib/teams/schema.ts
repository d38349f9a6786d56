import * as z from 'zod';
import { id, requiredLine } from '@/lib/platform/fields';

const role = z.enum(['owner', 'member', 'viewer'], 'The role must be owner, member or viewer.');

export const teamName = requiredLine("The team's name", 60);
export const teamSchema = z.object({ name: teamName });
export const invitationSchema = z.object({ role });
export const roleSchema = z.object({ userId: id, role });
export const calendarLinkSchema = z.object({ name: requiredLine("The link's name", 60) });

export type TeamInput = z.output<typeof teamSchema>;
export type InvitationInput = z.output<typeof invitationSchema>;
export type RoleInput = z.output<typeof roleSchema>;

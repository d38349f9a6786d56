import type { Role } from '@/lib/platform/database/types';

/** Who may do what. Every member may read. */
const POLICY = {
  /** Change what is only theirs, such as their inbox. */
  own: ['owner', 'member', 'viewer'],
  /** Send a snapshot, and make the cluster that it is from. */
  push: ['owner', 'member'],
  /** Decide, comment, tick, and change clusters and plans. */
  work: ['owner', 'member'],
  /** Say where the team's news is sent. */
  connect: ['owner'],
  /** Invite, remove and promote people. */
  manage: ['owner'],
} as const satisfies Record<string, Role[]>;

export type Permission = keyof typeof POLICY;

export function allows(role: Role, permission: Permission): boolean {
  return POLICY[permission].some((allowed) => allowed === role);
}

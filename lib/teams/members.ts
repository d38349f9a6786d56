import type { Member, Role } from '@/lib/platform/database/types';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent, type Actor } from '@/lib/platform/events';
import { allows } from './policy';
import type { RoleInput } from './schema';
import type { TeamScope, TeamTransaction } from './scope';

export interface Person {
  id: string;
  name: string;
  /** What follows the `@` in a mention. Nobody else in the team has it, and it never changes. */
  handle: string;
  /** No longer in the team. Their work keeps their name. */
  left: boolean;
}

export interface Teammate extends Person {
  email: string;
  role: Role;
}

/** Everyone who is or was in a team, to put names on their work. */
export class People {
  private readonly byId: Map<string, Person>;

  private constructor(readonly all: Teammate[]) {
    this.byId = new Map(all.map(({ id, name, handle, left }) => [id, { id, name, handle, left }]));
  }

  static async of(tx: TeamTransaction): Promise<People> {
    const members = await tx.$queryRaw<Teammate[]>`
      SELECT id, name, handle, email, role::text, "removedAt" IS NOT NULL AS left
      FROM "Member" JOIN "User" ON id = "userId" ORDER BY "joinedAt", id`;
    return new People(members);
  }

  get(id: string): Person {
    const person = this.byId.get(id);
    if (!person) throw new Error(`${id} was never in this team`);
    return person;
  }

  /** Those who can be given work. */
  get working(): Person[] {
    return this.all
      .filter((person) => !person.left && allows(person.role, 'work'))
      .map(({ id }) => this.get(id));
  }

  optional(id: string | null): Person | null {
    return id === null ? null : this.get(id);
  }
}

export async function listMembers(scope: TeamScope): Promise<Teammate[]> {
  return (await scope.read(People.of)).all.filter((person) => !person.left);
}

export function setRole(scope: TeamScope, { userId, role }: RoleInput): Promise<void> {
  return asOwner(scope, async (tx) =>
    changeRole(tx, scope, await currentMember(tx, userId), { role, byGroup: false }),
  );
}

export function removeMember(scope: TeamScope, userId: string): Promise<void> {
  return asOwner(scope, async (tx) => endMembership(tx, scope, await currentMember(tx, userId)));
}

export function leaveTeam(scope: TeamScope): Promise<void> {
  return scope.write('own', async (tx) => endMembership(tx, scope, await currentMember(tx, scope.userId)));
}

/** Checks the role again once it is this write's turn: an owner being removed must not slip an invitation in. */
export function asOwner<T>(scope: TeamScope, work: (tx: TeamTransaction) => Promise<T>): Promise<T> {
  return scope.write('manage', async (tx) => {
    const member = await tx.member.findFirst({ where: { userId: scope.userId, removedAt: null } });
    if (!member || !allows(member.role, 'manage'))
      throw new Refusal('forbidden', `You are no longer an owner of ${scope.name}. Ask one.`);
    return work(tx);
  });
}

export async function changeRole(
  tx: TeamTransaction,
  actor: Actor,
  member: Member,
  { role, byGroup }: Pick<Member, 'role' | 'byGroup'>,
): Promise<void> {
  if (member.role === role) return;
  const { userId } = member;
  await stepDown(tx, member);
  await tx.member.updateMany({ where: { userId }, data: { role, byGroup } });
  await recordEvent(tx, actor, 'member.changed', { data: { userId, role } });
}

/** Only a membership that the groups ended can be brought back by a group. */
export async function endMembership(
  tx: TeamTransaction,
  actor: Actor,
  member: Member,
  { byGroup } = { byGroup: false },
): Promise<void> {
  const { userId } = member;
  await stepDown(tx, member);
  await tx.member.updateMany({ where: { userId }, data: { removedAt: new Date(), byGroup } });
  const revocation = { where: { createdById: userId, revokedAt: null }, data: { revokedAt: new Date() } };
  await tx.apiToken.updateMany(revocation);
  await tx.secretLink.updateMany(revocation);
  // A destination at their own address is told no more either.
  await tx.$executeRaw`
    UPDATE "Mailbox" SET "isCurrent" = false FROM "User" u
    WHERE u.id = ${userId} AND purpose = 'destination' AND address IN (u.email, u."mailAddress")`;
  await recordEvent(tx, actor, 'member.removed', { data: { userId } });
}

export async function isLastOwner(tx: TeamTransaction, { role }: Member): Promise<boolean> {
  return role === 'owner' && (await tx.member.count({ where: { role, removedAt: null } })) === 1;
}

export async function currentMember(tx: TeamTransaction, userId: string): Promise<Member> {
  const member = await tx.member.findFirst({ where: { userId, removedAt: null } });
  if (!member) throw new Refusal('not-found', 'That person is not in this team.');
  return member;
}

/** An owner who stops being one leaves another owner behind, and no invitation to come back through. */
async function stepDown(tx: TeamTransaction, member: Member): Promise<void> {
  if (member.role !== 'owner') return;
  if (await isLastOwner(tx, member)) {
    throw new Refusal('conflict', 'A team needs an owner. Make someone else an owner first.');
  }
  await tx.invitation.updateMany({
    where: { createdById: member.userId, closedAt: null },
    data: { closedAt: new Date() },
  });
}

import { randomBytes } from 'node:crypto';
import { database } from '@/lib/platform/database/client';
import type { Transaction } from '@/lib/platform/database/types';
import { recordEvent } from '@/lib/platform/events';
import { spend } from '@/lib/platform/rate-limits';
import type { TeamInput } from './schema';

export interface TeamSummary {
  slug: string;
  name: string;
}

/** `/teams/new` is the page that makes a team. */
const RESERVED_SLUGS = ['new'];

const NEW_TEAMS = { name: 'new teams', most: 30, minutes: 60 };

export async function createTeam(ownerId: string, input: TeamInput): Promise<TeamSummary> {
  await spend(NEW_TEAMS, ownerId);
  return database().$transaction((tx) => foundTeam(tx, ownerId, input));
}

/** As `createTeam`, inside the transaction that makes the owner's account. */
export async function foundTeam(tx: Transaction, ownerId: string, { name }: TeamInput): Promise<TeamSummary> {
  const wanted = slugOf(name);
  const [free] = RESERVED_SLUGS.includes(wanted)
    ? []
    : await tx.team.createManyAndReturn({ data: { name, slug: wanted }, skipDuplicates: true });
  const team =
    free ?? (await tx.team.create({ data: { name, slug: `${wanted}-${randomBytes(3).toString('hex')}` } }));
  await tx.member.create({ data: { teamId: team.id, userId: ownerId, role: 'owner' } });
  await recordEvent(tx, { teamId: team.id, userId: ownerId }, 'member.joined', {});
  return { slug: team.slug, name };
}

export async function allTeamIds(): Promise<string[]> {
  return (await database().team.findMany({ select: { id: true } })).map((team) => team.id);
}

export function teamById(id: string): Promise<TeamSummary> {
  return database().team.findUniqueOrThrow({ where: { id }, select: { slug: true, name: true } });
}

function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  return words?.join('-') ?? 'team';
}

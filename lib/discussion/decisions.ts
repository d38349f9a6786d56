import type { Distribution } from '@/lib/products/distributions';
import { groupBy } from '@/lib/platform/collections';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma, type Answer } from '@/lib/platform/database/types';
import type { People, Person } from '@/lib/teams/members';
import type { TeamTransaction } from '@/lib/teams/scope';

export interface StoredDecision {
  entryId: string;
  changeId: string;
  clusterId: string | null;
  answer: Answer | null;
  reason: string | null;
  distributions: Distribution[];
  withMove: boolean;
  revision: number;
  byId: string;
  at: Date;
}

type Answered = StoredDecision & { answer: Answer };

/** Whom a decision is looked up for: a cluster, any cluster of a distribution, or with neither the team. */
export interface Viewpoint {
  id?: string;
  distribution?: Distribution;
}

export interface Decision {
  answer: Answer;
  reason: string | null;
  by: Person;
  at: Date;
  /** Made for this cluster alone. */
  forCluster: boolean;
  /** "Doesn't affect us" was said only of these other distributions, so it is asked again. */
  onlyFor: Distribution[] | null;
}

/** Where a new answer goes, and the revision it replaces. A change's answer is changed where it was written. */
export interface Slot {
  entryId: string;
  revision: number;
}

export interface Standing {
  decision: Decision | null;
  team: Slot;
  cluster: Slot | null;
}

/** Where linked decisions conflict, the more cautious one wins. */
const PRECEDENCE: (Answer | null)[] = ['affects', 'unsure', 'unaffected', null];

/** A team's decisions, looked up by change, so that one made on any backport shows on all of them. */
export class Decisions {
  private readonly byChange: Map<string, StoredDecision[]>;
  /** By change, then by cluster or null for the team. The one that counts is first. */
  private readonly byWhom: Map<string, Map<string | null, StoredDecision[]>>;

  constructor(stored: StoredDecision[]) {
    this.byChange = groupBy(stored, (one) => one.changeId);
    this.byWhom = new Map(
      Array.from(this.byChange, ([changeId, some]) => [
        changeId,
        groupBy(some.toSorted(byPrecedence), (one) => one.clusterId),
      ]),
    );
  }

  static async of(tx: TeamTransaction, changeIds?: string[]): Promise<Decisions> {
    if (changeIds?.length === 0) return new Decisions([]);
    // A decision made before the team had any cluster is taken to be about its first one.
    const stored = await aggregated<StoredDecision>(
      tx,
      Prisma.sql`
      SELECT json_agg(decision ORDER BY at DESC) FROM (
        SELECT "entryId", "changeId", "clusterId", answer, d.reason, "withMove", revision, "byId", at,
               coalesce(nullif(distributions, '{}'), ARRAY(SELECT distribution FROM "Cluster" ORDER BY "createdAt" LIMIT 1))
                 AS distributions
        FROM "Decision" d JOIN "Entry" e ON e.id = "entryId"
        WHERE ${changeIds ? Prisma.sql`"changeId" = ANY(${changeIds})` : Prisma.sql`true`}) AS decision`,
    );
    for (const one of stored) one.at = new Date(one.at);
    return new Decisions(stored);
  }

  get changeIds(): string[] {
    return [...this.byChange.keys()];
  }

  /** The changes that affect the team, or any one of its clusters. */
  get everAffecting(): string[] {
    return this.changeIds.filter((id) => this.byChange.get(id)?.some((one) => one.answer === 'affects'));
  }

  /** The decision that counts, unless it has to be asked again. */
  inForce(changeId: string, viewpoint: Viewpoint): Answered | null {
    const winner = this.winner(changeId, viewpoint);
    return winner && !isAskedAgain(winner, viewpoint) ? winner : null;
  }

  standing(entry: { id: string; changeId: string }, viewpoint: Viewpoint, people: People): Standing {
    const winner = this.winner(entry.changeId, viewpoint);
    return {
      decision: winner && {
        answer: winner.answer,
        reason: winner.reason,
        by: people.get(winner.byId),
        at: winner.at,
        forCluster: winner.clusterId !== null,
        onlyFor: isAskedAgain(winner, viewpoint) ? winner.distributions : null,
      },
      team: this.slotOf(entry, null),
      cluster: viewpoint.id ? this.slotOf(entry, viewpoint.id) : null,
    };
  }

  slotOf(entry: { id: string; changeId: string }, clusterId: string | null): Slot {
    const written =
      this.strongest(entry.changeId, clusterId) ??
      this.byWhom
        .get(entry.changeId)
        ?.get(clusterId)
        ?.find((one) => one.entryId === entry.id);
    return { entryId: written?.entryId ?? entry.id, revision: written?.revision ?? 0 };
  }

  /** It grows with every decision on the change, for the team or for any cluster. */
  revisionOf(changeId: string | null): number {
    return (this.byChange.get(changeId ?? '') ?? []).reduce((sum, { revision }) => sum + revision, 0);
  }

  /** The answers that were given for single clusters. */
  ofClusters(changeId: string | null): Answered[] {
    return (this.byChange.get(changeId ?? '') ?? []).filter(isAnswered).filter((one) => one.clusterId);
  }

  private winner(changeId: string, { id }: Viewpoint): Answered | null {
    return (id ? this.strongest(changeId, id) : null) ?? this.strongest(changeId, null);
  }

  private strongest(changeId: string, clusterId: string | null): Answered | null {
    return this.byWhom.get(changeId)?.get(clusterId)?.find(isAnswered) ?? null;
  }
}

function byPrecedence(a: StoredDecision, b: StoredDecision): number {
  return PRECEDENCE.indexOf(a.answer) - PRECEDENCE.indexOf(b.answer);
}

function isAnswered(decision: StoredDecision): decision is Answered {
  return decision.answer !== null;
}

function isAskedAgain({ answer, clusterId, distributions }: Answered, { distribution }: Viewpoint): boolean {
  return (
    answer === 'unaffected' && clusterId === null && !!distribution && !distributions.includes(distribution)
  );
}

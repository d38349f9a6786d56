import type { Health } from '@/lib/findings/across-fleet';
import type { Cluster } from '@/lib/inventory/queries';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { Message } from '../model';

/** Something that is true of a team now. A destination is told of it once, and again only after it has ceased. */
export interface Fact {
  key: string;
  cluster?: Cluster;
  /** It is no news now, and has not ceased either. */
  isDormant?: boolean;
}

export interface Situation {
  tx: TeamTransaction;
  /** The team's slug. */
  team: string;
  /** By id. */
  clusters: Map<string, Cluster>;
  /** By id, of those that have a snapshot. */
  health: Map<string, Health>;
  now: Date;
}

/** Its URLs are paths. */
export type Telling = Pick<Message, 'title' | 'items' | 'advice' | 'url'>;

/** One type of event. */
export interface Topic<Of extends Fact = Fact> {
  /** A new destination hears of those that were true before it, too. */
  isStanding?: true;
  facts(situation: Situation): Promise<Of[]>;
  /** One message for all that are new. Null: none is worth one. */
  tell(fresh: [Of, ...Of[]], situation: Situation): Telling | null | Promise<Telling | null>;
}

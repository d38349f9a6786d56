import type { Cluster } from '@/lib/inventory/queries';
import type { Day } from '@/lib/platform/dates';

export interface Rollout {
  id: string;
  name: string;
  target: string;
  status: 'open' | 'finished' | 'cancelled';
  revision: number;
  createdById: string;
  createdAt: string;
  waves: Wave[];
}

export const WAVE_STATES = ['waiting', 'ready', 'running', 'soaking', 'done'] as const;
export type WaveState = (typeof WAVE_STATES)[number];

/** Who let a wave go ahead of those before it, and why. */
type Early = { reason: string; byId: string; at: string };

/** A wave as people arranged it. */
export interface WaveLayout {
  id: string;
  name: string;
  start: Day | null;
  soakDays: number;
  early: Early | null;
  /** Oldest first. */
  takenBack: Early[];
}

export interface Wave extends WaveLayout {
  /** Archived ones are left out. */
  clusters: WaveCluster[];
  state: WaveState;
  /** When its last cluster arrived. Null until then, and if all were there from the start. */
  arrivedAt: string | null;
}

export interface WaveCluster extends Cluster {
  /** The plan that takes it to the target, or took it there. */
  planId: string | null;
  hops: RolloutHop[];
  /** `unplanned`: its plan was cancelled, or stops short. `arrived`: it is on the target, with no hop left to sign off. */
  state: 'unplanned' | 'to-do' | 'under-way' | 'arrived';
}

/** A hop of one cluster that leads to the rollout's target. */
export interface RolloutHop {
  id: string;
  planId: string;
  clusterId: string;
  /** The same for every cluster's hop to a minor: `1.33`, or `1.33.x` for a patch hop within it. */
  name: string;
  /** The version that it starts from. */
  start: string;
  state: 'open' | 'signed-off' | 'upgraded-outside';
  closedAt: string | null;
  /** The cluster is on its minor, or a step of the upgrade itself is ticked. */
  isUnderWay: boolean;
  hasUndecided: boolean;
}

/** Whom a write is for. With neither, all of the rollout's clusters. */
export interface Reach {
  waveId?: string;
  /** By name. */
  clusters?: string[];
}

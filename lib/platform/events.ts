import type { Answer, ItemStatus, Prisma, Role, Transaction } from './database/types';
import { queueJob } from './jobs';

type Nothing = { none?: never };
type OfComment = { commentId: string; findingId?: string };
type OfDestination = { destinationId: string };
type Moved = { version: string; targets: string[] };

/** What each kind of event holds. Ids and states only: events can't be edited, so they hold no text that a person wrote. */
export interface EventData {
  'member.joined': { invitationId?: string; byGroup?: true };
  'member.changed': { userId: string; role: Role };
  'member.removed': { userId: string };
  'invitation.created': { id: string; role: Role };
  'invitation.revoked': { id: string };
  'token.created': { id: string; access: string };
  'token.taken-over': { id: string };
  'token.revoked': { id: string };
  'link.created': { id: string };
  'link.revoked': { id: string };
  'destination.added': OfDestination;
  'destination.changed': OfDestination;
  'destination.removed': OfDestination;
  /** By Pilotage, as it keeps failing. */
  'destination.paused': OfDestination;
  'owners.changed': Nothing;
  'step.changed': { stepId: string };
  'addon.changed': { addonId: string };
  'decision.made': { answer: Answer | null };
  'comment.added': OfComment;
  'comment.edited': OfComment;
  'comment.deleted': OfComment;
  'cluster.added': { version: string };
  'cluster.changed': { fields: string[]; version: string };
  'snapshot.taken': { raised: number; fixed: number; reopened?: number; isHistory?: boolean };
  'snapshot.removed': { all: boolean };
  'snapshot.named': Nothing;
  'collector.resumed': Nothing;
  'collector.forgotten': Nothing;
  /** With a move, its notes leave the review or come back. */
  'finding.dismissed': { findingId: string; isMove?: true };
  'finding.restored': { findingId: string; isMove?: true };
  'finding.accepted': { findingId: string; accepted: boolean };
  'plan.created': { to: string };
  'plan.retargeted': { from: string; to: string };
  'plan.patched': { to: string | null };
  'plan.cancelled': Nothing;
  'hop.signed-off': { hopId: string; reached: string };
  'hop.reopened': { hopId: string; reached: string };
  'hop.passed': Moved;
  'hop.regained': Moved;
  'item.added': Nothing;
  'item.changed': {
    status?: ItemStatus;
    assigneeId?: string | null;
    due?: string | null;
    removed?: boolean;
    reworded?: boolean;
  };
  'item.fixed': Nothing;
  'item.proved': Nothing;
  'item.reopened': Nothing;
  'rollout.created': { to: string };
  /** `to` if the target changed, and the ids of the clusters that came and went. */
  'rollout.changed': { to?: string; joined?: string[]; left?: string[] };
  'rollout.cancelled': Nothing;
  'wave.released': { waveId: string; isEarly: boolean };
  'catalog.applied': Nothing;
}

export type EventKind = keyof EventData;

/** The kinds that need no data. */
type Bare = { [Kind in EventKind]: object extends EventData[Kind] ? Kind : never }[EventKind];

/** What an event is about. */
export type EventPlace = Partial<
  Record<'entryId' | 'clusterId' | 'planId' | 'itemId' | 'rolloutId', string | null>
>;

type Details<Kind extends EventKind> = EventPlace & { data?: EventData[Kind] } & (Kind extends Bare
    ? unknown
    : { data: unknown });

/** Who did what, and when. A null `actorId` is Pilotage itself. */
export type TeamEvent = Required<EventPlace> & { id: number; actorId: string | null; at: Date } & {
    [Kind in EventKind]: { kind: Kind; data: EventData[Kind] };
  }[EventKind];

export interface Actor {
  teamId: string;
  /** Null: Pilotage itself. */
  userId: string | null;
}

/** The kinds after which a destination may have something to hear. */
const NEWSWORTHY = /^(snapshot|finding|cluster|plan|hop|rollout|wave|addon)\.|^destination\.added/;
const GATHER_MS = 4000;

/** `rest` is the query from its WHERE on. */
export function readEvents(tx: Transaction, rest: Prisma.Sql): Promise<TeamEvent[]> {
  return tx.$queryRaw`
    SELECT e.id::float8, kind, "actorId", "entryId", "clusterId", "planId", "itemId", "rolloutId", data, at FROM "Event" e ${rest}`;
}

/** Records who did what, in the transaction that did it. */
export async function recordEvents<Kind extends EventKind>(
  tx: Transaction,
  actor: Actor,
  kind: Kind,
  events: Details<Kind>[],
): Promise<void> {
  if (events.length === 0) return;
  await tx.event.createMany({ data: events.map((details) => rowOf(actor, kind, details)) });
  if (NEWSWORTHY.test(kind)) await queueAnnouncement(tx, actor.teamId);
}

export async function hasListeners(tx: Transaction, teamId: string): Promise<boolean> {
  return (await tx.destination.count({ where: { teamId, pausedBecause: null } })) > 0;
}

/** Each call puts it off again, so that events in quick succession make one message. */
async function queueAnnouncement(tx: Transaction, teamId: string): Promise<void> {
  if (await hasListeners(tx, teamId))
    await queueJob(tx, 'announce', { teamId }, new Date(Date.now() + GATHER_MS));
}

export function recordEvent<Kind extends EventKind>(
  tx: Transaction,
  actor: Actor,
  kind: Kind,
  details: Details<Kind>,
): Promise<void> {
  return recordEvents(tx, actor, kind, [details]);
}

/** For a deed that may concern someone in particular: a mention, a reply, an assignment. They are told once, of the first. */
export async function recordAndNotify<Kind extends EventKind>(
  tx: Transaction,
  actor: Actor,
  kind: Kind,
  [details, ...others]: Details<Kind>[],
): Promise<void> {
  if (!details) return;
  const { id } = await tx.event.create({ data: rowOf(actor, kind, details), select: { id: true } });
  await queueJob(tx, 'notify', { teamId: actor.teamId, eventId: Number(id) });
  await recordEvents(tx, actor, kind, others);
}

function rowOf(
  { teamId, userId }: Actor,
  kind: EventKind,
  details: EventPlace & { data?: Prisma.InputJsonObject },
): Prisma.EventCreateManyInput {
  return { teamId, actorId: userId, kind, ...details };
}

import { closeMailbox, openMailbox, permitFirstMail } from '@/lib/mail/mailboxes';
import { Refusal } from '@/lib/platform/errors';
import { recordEvent } from '@/lib/platform/events';
import { queueJob } from '@/lib/platform/jobs';
import { paths } from '@/lib/platform/paths';
import { spend } from '@/lib/platform/rate-limits';
import { requireRevision } from '@/lib/platform/revisions';
import { listed } from '@/lib/platform/wording';
import type { TeamScope } from '@/lib/teams/scope';
import { knownAlready } from './announce';
import { CHANNELS } from './channels';
import { askAgain } from './confirmation';
import { logDelivery, setPaused } from './deliveries';
import { messageOf } from './message';
import { EVENT_LABELS, KIND_LABELS, type DestinationKind, type EventType } from './model';
import { requireDestination } from './queries';
import type { DestinationChange, DestinationInput } from './schema';

const MOST_DESTINATIONS = 20;
const TESTS = { name: 'tests', most: 20, minutes: 5 };

/** A webhook's secret is given this once. */
export async function addDestination(
  scope: TeamScope,
  { kind, name, events, ...input }: DestinationInput,
): Promise<{ id: string; secret: string | null }> {
  scope.require('connect');
  const target = await CHANNELS[kind].accept(input.target);
  const secret = CHANNELS[kind].newSecret?.() ?? null;
  const permit = kind === 'email' && (await permitFirstMail(scope.userId, target));
  return scope.write('connect', async (tx) => {
    if ((await tx.destination.count()) >= MOST_DESTINATIONS)
      throw new Refusal('invalid', `A team can have ${MOST_DESTINATIONS} destinations. Remove one first.`);
    const { teamId, userId: createdById } = scope;
    const told = await knownAlready(tx, scope.slug);
    const { id } = await tx.destination.create({
      data: { teamId, createdById, kind, name: name || KIND_LABELS[kind], events, target, secret, told },
      select: { id: true },
    });
    if (permit) await openMailbox(tx, permit, { purpose: 'destination', holderId: id, teamId });
    await recordEvent(tx, scope, 'destination.added', { data: { destinationId: id } });
    return { id, secret };
  });
}

export async function changeDestination(
  scope: TeamScope,
  id: string,
  { name, events, paused, revision }: DestinationChange,
): Promise<void> {
  if (paused === false) await askAgain(scope, id, ['confirmed', 'waiting']);
  return scope.write('connect', async (tx) => {
    const stored = await requireDestination(tx, id);
    requireRevision(stored.revision, revision, 'this destination');
    await tx.destination.updateMany({
      where: { id },
      data: { name: name ?? stored.name, events: events ?? stored.events, revision: { increment: 1 } },
    });
    if (paused !== undefined && paused !== !!stored.pausedBecause) {
      await setPaused(tx, id, paused ? 'An owner paused it.' : null);
      await queueJob(tx, 'announce', { teamId: scope.teamId });
    }
    await recordEvent(tx, scope, 'destination.changed', { data: { destinationId: id } });
  });
}

/** Its address, its secret and its log go with it. */
export function removeDestination(scope: TeamScope, id: string): Promise<void> {
  return scope.write('connect', async (tx) => {
    await requireDestination(tx, id);
    await tx.destination.deleteMany({ where: { id } });
    await closeMailbox(tx, id);
    await recordEvent(tx, scope, 'destination.removed', { data: { destinationId: id } });
  });
}

/** One attempt, made now, also while it is paused. */
export async function testDestination(
  scope: TeamScope,
  id: string,
): Promise<{ delivered: boolean; answer: string }> {
  scope.require('connect');
  const destination = await scope.read((tx) => requireDestination(tx, id));
  await spend(TESTS, scope.teamId);
  const events = destination.events.map((type) => EVENT_LABELS[type as EventType].toLowerCase());
  const message = messageOf('test', scope.slug, {
    title: `A test from Pilotage, for ${scope.name}`,
    items: [],
    advice: `There is nothing to do. You will hear of ${listed(events)}.`,
    url: paths.destinations(scope.slug),
  });
  const letter = { id: crypto.randomUUID(), createdAt: new Date(), message };
  const { result, answer } = await CHANNELS[destination.kind as DestinationKind].send(destination, letter);
  const delivered = result === 'delivered';
  await scope.write('connect', async (tx) => {
    await requireDestination(tx, id);
    await logDelivery(tx, destination, message, {
      id: letter.id,
      state: delivered ? 'delivered' : 'failed',
      attempts: 1,
      answer,
    });
  });
  return { delivered, answer };
}

import { healthOf } from '@/lib/findings/across-fleet';
import { allClusters } from '@/lib/inventory/queries';
import { writeAsPilotage, type TeamTransaction } from '@/lib/teams/scope';
import { teamById } from '@/lib/teams/teams';
import { queueDelivery } from './deliveries';
import { messageOf } from './message';
import { EVENT_TYPES, type EventType, type Told } from './model';
import { TOPICS } from './topics';
import type { Fact, Situation } from './topics/model';

// A destination is sent the difference between what is true now and what it was told. So any number of events make one
// message, none tells of what has been mended or undone since, and a second run sends nothing.

/**
 * Past this many messages of a type, further news gathers, and goes as one after each gap. A fleet's collectors are spread
 * over hours, so a change that reached every cluster at once arrives one cluster at a time.
 */
const BURST = { most: 10, withinMinutes: 6 * 60, gapMinutes: 30 };

export async function announce(teamId: string, now = new Date()): Promise<void> {
  const { slug } = await teamById(teamId);
  await writeAsPilotage(teamId, async (tx) => {
    const unanswered = await tx.mailbox.findMany({
      where: { purpose: 'destination', isCurrent: true, confirmedAt: null },
    });
    const destinations = await tx.destination.findMany({
      where: { pausedBecause: null, id: { notIn: unanswered.map(({ holderId }) => holderId) } },
      select: { id: true, teamId: true, events: true, told: true },
    });
    const situation = await situationOf(tx, slug, now);
    const isBursting = await burstsIn(tx, now);
    const changed = new Set<(typeof destinations)[number]>();
    for (const type of EVENT_TYPES) {
      const facts = await factsOf(type, situation);
      for (const destination of destinations.filter(({ id }) => !isBursting(id, type))) {
        const told = destination.told as Told;
        const before = new Set(told[type]);
        const fresh = facts.filter(({ key, isDormant }) => !isDormant && !before.has(key));
        const keys = fresh.map(({ key }) => key);
        const kept = facts.flatMap(({ key }) => (before.has(key) ? key : []));
        if (fresh.length === 0 && kept.length === before.size) continue;
        told[type] = [...kept, ...keys];
        changed.add(destination);

        const isWanted = fresh.length > 0 && destination.events.includes(type);
        const telling = isWanted && (await TOPICS[type].tell(fresh as [Fact, ...Fact[]], situation));
        if (telling) await queueDelivery(tx, destination, messageOf(type, slug, telling), keys);
      }
    }
    for (const { id, told } of changed)
      await tx.destination.update({ where: { id }, data: { told: told as Told }, select: { id: true } });
  });
}

/** What a new destination is taken to know. */
export async function knownAlready(tx: TeamTransaction, slug: string): Promise<Told> {
  const situation = await situationOf(tx, slug, new Date());
  const told: Told = {};
  for (const type of EVENT_TYPES.filter((one) => !TOPICS[one].isStanding))
    told[type] = (await factsOf(type, situation)).flatMap(({ key, isDormant }) => (isDormant ? [] : key));
  return told;
}

async function situationOf(tx: TeamTransaction, team: string, now: Date): Promise<Situation> {
  const [clusters, health] = [await allClusters(tx), await healthOf(tx)];
  return { tx, team, now, health, clusters: new Map(clusters.map((cluster) => [cluster.id, cluster])) };
}

/** Those of an archived cluster are dormant, so that they are no news when it is brought back. */
async function factsOf(type: EventType, situation: Situation): Promise<Fact[]> {
  const facts = await TOPICS[type].facts(situation);
  return facts.map((fact) => (fact.cluster?.archived ? { ...fact, isDormant: true } : fact));
}

async function burstsIn(tx: TeamTransaction, now: Date): Promise<(id: string, type: EventType) => boolean> {
  const ago = (minutes: number): Date => new Date(now.getTime() - minutes * 60_000);
  const bursts = await tx.delivery.groupBy({
    by: ['destinationId', 'type'],
    where: { createdAt: { gt: ago(BURST.withinMinutes) } },
    having: { type: { _count: { gte: BURST.most } }, createdAt: { _max: { gt: ago(BURST.gapMinutes) } } },
  });
  return (id, type) => bursts.some((burst) => burst.destinationId === id && burst.type === type);
}

import { headlineOf } from '@/lib/catalog/entries/headline';
import type { Entry } from '@/lib/catalog/entries/model';
import { nameOfProduct } from '@/lib/catalog/products';
import { ANSWER_LABELS } from '@/lib/discussion/answers';
import type { ItemStatus } from '@/lib/platform/database/types';
import { formatDay } from '@/lib/platform/dates';
import type { EventData, EventKind, TeamEvent } from '@/lib/platform/events';
import { plainText } from '@/lib/platform/markdown';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted, listed, shortened } from '@/lib/platform/wording';
import { KUBERNETES } from '@/lib/products/model';
import type { People, Person } from '@/lib/teams/members';
import type { TeamTransaction } from '@/lib/teams/scope';

/** An event as a sentence: who, what they did, and to what. */
export interface DescribedEvent {
  id: number;
  kind: EventKind;
  at: Date;
  /** Null: Pilotage itself. */
  actor: Person | null;
  did: string;
  /** Plain text, with code between backticks. */
  subject: string | null;
  href: string | null;
  cluster: string | null;
  /** The start of a comment, as it reads now. */
  quote: string | null;
}

const QUOTE_LENGTH = 240;

/** Events hold only ids, so the names and words are looked up here, as they are now. */
export async function describe(
  tx: TeamTransaction,
  team: string,
  people: People,
  events: TeamEvent[],
): Promise<DescribedEvent[]> {
  const ids = (idOf: (event: TeamEvent) => string | null | undefined): { id: { in: string[] } } => ({
    id: { in: events.flatMap((event) => idOf(event) ?? []) },
  });
  const byId = <T extends { id: string }>(rows: T[]): Map<string | null | undefined, T> =>
    new Map(rows.map((row) => [row.id, row]));
  const entries = byId(
    await tx.entry.findMany({
      where: ids((e) => e.entryId),
      select: { id: true, product: true, release: true, title: true, text: true },
    }),
  );
  const items = byId(
    await tx.item.findMany({ where: ids((e) => e.itemId), select: { id: true, title: true } }),
  );
  const clusters = byId(
    await tx.cluster.findMany({ where: ids((e) => e.clusterId), select: { id: true, name: true } }),
  );
  const findings = byId(
    await tx.finding.findMany({
      where: ids(findingOf),
      select: { id: true, summary: true },
    }),
  );
  const comments = byId(
    await tx.comment.findMany({ where: ids(commentOf), select: { id: true, body: true } }),
  );
  const waves = byId(await tx.wave.findMany({ where: ids(waveOf), select: { id: true, name: true } }));
  const destinations = byId(
    await tx.destination.findMany({ where: ids(destinationOf), select: { id: true, name: true } }),
  );

  return events.map((event) => {
    const [entry, item, finding] = [
      entries.get(event.entryId),
      items.get(event.itemId),
      findings.get(findingOf(event)),
    ];
    const quote =
      event.kind === 'comment.deleted' ? '' : plainText(comments.get(commentOf(event))?.body ?? '');
    const planHref = event.planId && paths.plan(team, event.planId);
    return {
      id: event.id,
      kind: event.kind,
      at: event.at,
      actor: people.optional(event.actorId),
      did: deedOf(event, people),
      subject:
        item?.title ??
        (destinationOf(event) && (destinations.get(destinationOf(event))?.name ?? 'It has been removed')) ??
        waves.get(waveOf(event))?.name ??
        (entry ? subjectOf(entry) : finding ? headlineOf({ title: null, text: finding.summary }) : null),
      href: entry
        ? withQuery(paths.entry(entry.id), { team })
        : destinationOf(event)
          ? paths.destinations(team)
          : planHref && withQuery(planHref, item ? { item: item.id } : { view: 'activity' }),
      cluster: clusters.get(event.clusterId)?.name ?? null,
      quote: shortened(quote, QUOTE_LENGTH) || null,
    };
  });
}

function subjectOf(entry: Pick<Entry, 'product' | 'release' | 'title' | 'text'>): string {
  const { product, release } = entry;
  return `${product === KUBERNETES ? '' : `${nameOfProduct(product)} ${release}: `}${headlineOf(entry)}`;
}

function findingOf({ data }: TeamEvent): string | null {
  return ('findingId' in data && data.findingId) || null;
}

function waveOf({ data }: TeamEvent): string | null {
  return 'waveId' in data ? data.waveId : null;
}

function destinationOf({ data }: TeamEvent): string | null {
  return 'destinationId' in data ? data.destinationId : null;
}

function commentOf({ data }: TeamEvent): string | null {
  return 'commentId' in data ? data.commentId : null;
}

const STATUS_DEEDS: Record<ItemStatus, string> = {
  open: 'reopened',
  done: 'ticked',
  blocked: 'marked as blocked',
  skipped: 'skipped',
};

function deedOf({ kind, data, clusterId, entryId, itemId }: TeamEvent, people: People): string {
  const on = entryId || itemId || 'findingId' in data ? 'on' : 'on the plan';
  switch (kind) {
    case 'decision.made':
      return `${data.answer ? `answered “${ANSWER_LABELS[data.answer]}”` : 'took back the answer'}${clusterId ? ' for this cluster' : ''} on`;
    case 'comment.added':
      return `commented ${on}`;
    case 'comment.edited':
      return `edited a comment ${on}`;
    case 'comment.deleted':
      return `deleted a comment ${on}`;
    case 'cluster.changed':
      return data.fields.includes('version')
        ? `moved the cluster to ${data.version}`
        : `changed the cluster's ${listed(data.fields.map(fieldName))}`;
    case 'snapshot.taken':
      return data.isHistory
        ? 'added an older snapshot, which changed nothing'
        : `added a snapshot, which raised ${counted(data.raised, 'finding')}${data.reopened ? `, reopened ${data.reopened}` : ''} and fixed ${data.fixed}`;
    case 'snapshot.removed':
      return data.all ? "removed all of the cluster's snapshots" : 'removed a snapshot';
    case 'snapshot.named':
      return 'said which node a file is from';
    case 'collector.resumed':
      return "heard from the cluster's quiet collector again";
    case 'collector.forgotten':
      return "said that the cluster's collector was removed";
    case 'finding.dismissed':
      return 'dismissed';
    case 'finding.restored':
      return 'took back the dismissal of';
    case 'finding.accepted':
      return data.accepted ? 'put on the checklist' : 'took off the checklist';
    case 'plan.created':
      return `planned the upgrade to ${data.to}`;
    case 'plan.retargeted':
      return `changed the target from ${data.from} to ${data.to}`;
    case 'plan.patched':
      return data.to ? `put a patch hop to ${data.to} first` : 'took the patch hop out';
    case 'hop.reopened':
      return `undid the sign-off at ${data.reached}`;
    case 'hop.passed':
      return `found the cluster on ${data.version}, and closed the way to ${listed(data.targets)} as upgraded outside the plan`;
    case 'hop.regained':
      return `found the cluster on ${data.version}, and opened the way to ${listed(data.targets)}`;
    case 'plan.cancelled':
      return 'cancelled the plan';
    case 'hop.signed-off':
      return `signed off a hop at ${data.reached}`;
    case 'item.added':
      return 'added';
    case 'item.fixed':
      return 'saw in a snapshot that this is fixed:';
    case 'item.proved':
      return 'saw in a snapshot that this is done:';
    case 'item.reopened':
      return 'reopened, as a snapshot still shows it:';
    case 'item.changed':
      return listed(itemDeeds(data, people));
    case 'rollout.created':
      return `made the rollout to ${data.to}`;
    case 'rollout.changed':
      return listed(rolloutDeeds(data)) || 'rearranged the rollout';
    case 'rollout.cancelled':
      return 'cancelled the rollout';
    case 'wave.released':
      return data.isEarly ? 'gave an early start to' : 'took back the early start of';
    default:
      return kind.replace('.', ' ');
  }
}

function fieldName(field: string): string {
  return { ownerId: 'owner', archived: 'archiving' }[field] ?? field;
}

function rolloutDeeds({ to, joined = [], left = [] }: EventData['rollout.changed']): string[] {
  return [
    to && `changed the rollout's target to ${to}`,
    joined.length > 0 && `added ${counted(joined.length, 'cluster')}`,
    left.length > 0 && `took ${counted(left.length, 'cluster')} out`,
  ].filter((deed) => typeof deed === 'string');
}

function itemDeeds(
  { status, assigneeId, due, removed, reworded }: EventData['item.changed'],
  people: People,
): string[] {
  return [
    status && STATUS_DEEDS[status],
    assigneeId !== undefined && (assigneeId ? `assigned ${people.get(assigneeId).name} to` : 'unassigned'),
    due !== undefined && (due ? `set ${formatDay(due)} as the due date of` : 'cleared the due date of'),
    removed !== undefined && (removed ? 'removed' : 'put back'),
    reworded && 'reworded',
  ].filter((deed) => typeof deed === 'string');
}

import { newsSince } from '@/lib/catalog/entries/for-checks';
import type { ResolvedRange } from '@/lib/catalog/entries/in-range';
import type { Entry } from '@/lib/catalog/entries/model';
import { entriesById } from '@/lib/catalog/entries/queries';
import { seenFrom } from '@/lib/catalog/search/search';
import { Decisions } from '@/lib/discussion/decisions';
import type { Discussion } from '@/lib/discussion/queries';
import type { ThreadReader, Threads } from '@/lib/discussion/threads';
import type { ClusterFinding } from '@/lib/findings/model';
import { compareFindings, findingsOf, mentionsOf } from '@/lib/findings/queries';
import { groupBy } from '@/lib/platform/collections';
import { aggregated } from '@/lib/platform/database/json';
import { Prisma, type Item } from '@/lib/platform/database/types';
import type { Day } from '@/lib/platform/dates';
import type { Line } from '@/lib/review/model';
import { settles, standingOf } from '@/lib/review/standing';
import { linesOf } from '@/lib/review/store';
import type { People } from '@/lib/teams/members';
import type { TeamTransaction } from '@/lib/teams/scope';
import type { ItemView, ReviewLine } from '../model';
import { PHASE_ORDER, type Phase } from '../phases';
import type { StepDetails } from '@/lib/products/step';
import { recordsOf, type HopRecord } from '../record';
import type { StoredPlan } from './stored';

/** Which of some plans' rows to read. The conditions are on the columns of "Line" and "Item", and none means no rows. */
export interface Wanted<Thread> {
  lines?: Prisma.Sql;
  items?: Prisma.Sql;
  /** Of one finding. */
  mostEvidence?: number;
  /** Leaves out the steps' instructions and commands, which are most of a checklist's size. */
  isBrief?: boolean;
  threads: ThreadReader<Thread>;
}

export const ALL = Prisma.sql`true`;

export interface Rows<Thread> {
  lines: ReviewLine<Thread>[];
  items: ItemView<Thread>[];
}

interface ItemRow extends Omit<
  Item,
  'teamId' | 'due' | 'statusAt' | 'retiredAt' | 'revokedTick' | 'createdAt'
> {
  due: Day | null;
  statusAt: string | null;
  retiredAt: string | null;
}

/** What the rows of some plans refer to. */
interface Referred<Thread> {
  people: People;
  entries: Map<string | null, Entry>;
  findings: Map<string | null, ClusterFinding>;
  records: Map<string, HopRecord>;
  mentions: Map<string, HopRecord['mentions']>;
  decisions: Decisions;
  threads: Threads<Thread>;
  newsSince: Date | null;
}

/** Each plan's lines and items, in the order of their lists and in a fixed number of queries. */
export async function rowsOf<Thread extends { length: number }>(
  tx: TeamTransaction,
  plans: StoredPlan[],
  people: People,
  wanted: Wanted<Thread>,
): Promise<Rows<Thread>[]> {
  const idsOf = (hops: { id: string }[]): string[] => hops.map(({ id }) => id);
  const onTheWay = plans.flatMap(({ route }) => idsOf(route));
  const lines = wanted.lines ? await linesOf(tx, onTheWay, wanted.lines) : [];
  const items = wanted.items
    ? await itemsOf(
        tx,
        [...onTheWay, ...plans.flatMap(({ beyond }) => idsOf(beyond))],
        wanted.items,
        wanted.isBrief,
      )
    : [];
  if (lines.length + items.length === 0) return plans.map(() => ({ lines: [], items: [] }));

  const referred = await referredBy(tx, plans, people, { lines, items }, wanted);
  const [linesIn, itemsIn] = [groupBy(lines, ({ hopId }) => hopId), groupBy(items, ({ hopId }) => hopId)];
  return plans.map((plan) => {
    const onRoute = plan.route.map(({ id, range }) => {
      const hop = new HopRows(plan, referred, referred.records.get(id), range);
      return { lines: hop.lines(linesIn.get(id) ?? []), items: hop.items(itemsIn.get(id) ?? []) };
    });
    const beyond = plan.beyond.flatMap(({ id, planId }) => {
      const waiting = (itemsIn.get(id) ?? []).filter(
        ({ handedOn, retiredAt }) => planId === plan.id || (!handedOn && !retiredAt),
      );
      return new HopRows(plan, referred, undefined, null).items(waiting).filter(wasWorkedOn);
    });
    return {
      lines: onRoute.flatMap((hop) => hop.lines),
      items: [
        ...onRoute.flatMap((hop) => hop.items.filter((item) => !item.retired || wasWorkedOn(item))),
        ...beyond,
      ],
    };
  });
}

/** Most entries stand in their hop as they do in the catalog, and need no copy. */
function asPlaced(entry: Entry, { release, alreadyIn, advisoryChange }: Line): Entry {
  const isAsListed = !alreadyIn && !advisoryChange && (release ?? entry.release) === entry.release;
  return isAsListed ? entry : { ...entry, release: release ?? entry.release, alreadyIn, advisoryChange };
}

function addonOf({ type, name }: ClusterFinding): string | null {
  return type === 'addon' ? name : null;
}

function wasWorkedOn({ kind, revision, comments }: ItemView<{ length: number }>): boolean {
  return kind === 'custom' || revision > 1 || comments.length > 0;
}

async function itemsOf(
  tx: TeamTransaction,
  hopIds: string[],
  where: Prisma.Sql,
  isBrief = false,
): Promise<ItemRow[]> {
  const text = isBrief
    ? Prisma.sql`CASE WHEN kind <> 'step' THEN body END AS body, details - 'commands' AS details`
    : Prisma.sql`body, details`;
  return aggregated<ItemRow>(
    tx,
    Prisma.sql`
    SELECT json_agg(item) FROM (
      SELECT id, "hopId", kind, key, "entryId", "findingId", phase, position, title, ${text}, "carriedFrom", "originId",
             "handedOn", status, "statusReason", "statusById", "statusAt", resolution, proof, "assigneeId", due, revision, "retiredAt"
      FROM "Item" WHERE "hopId" = ANY(${hopIds}) AND "handedOn" IS DISTINCT FROM 'moved' AND (${where})
      ORDER BY array_position(${PHASE_ORDER}::text[], phase), position, "createdAt", key) AS item`,
  );
}

async function referredBy<Thread>(
  tx: TeamTransaction,
  plans: StoredPlan[],
  people: People,
  { lines, items }: { lines: Line[]; items: ItemRow[] },
  { threads, mostEvidence }: Wanted<Thread>,
): Promise<Referred<Thread>> {
  const distinct = (ids: (string | null)[]): string[] => [...new Set(ids)].filter((id) => id !== null);
  const rows = [...lines, ...items];
  const inUse = new Set(rows.map(({ hopId }) => hopId));
  const closed = plans.flatMap(({ route }) => route.filter(({ id, closedAt }) => closedAt && inUse.has(id)));
  const records = await recordsOf(tx, distinct(closed.map(({ id }) => id)), people);
  const current = rows.filter(({ hopId }) => !records.has(hopId));
  const findings = await findingsOf(
    tx,
    people,
    { ids: distinct(current.map((row) => row.findingId)) },
    mostEvidence,
  );

  const found = [...findings, ...[...records.values()].flatMap((record) => record.findings)];
  const entries = await entriesById(distinct([...rows, ...found].map(({ entryId }) => entryId)), tx);
  const changeIds = distinct(entries.map(({ changeId }) => changeId));
  const clusterIds = plans.map(({ cluster }) => cluster.id);
  return {
    people,
    records,
    entries: new Map(entries.map((entry) => [entry.id, entry])),
    findings: new Map(findings.map((finding) => [finding.id, finding])),
    mentions: await mentionsOf(tx, clusterIds, distinct(lines.map(({ entryId }) => entryId))),
    decisions: await Decisions.of(tx, changeIds),
    threads: await threads(
      tx,
      { changeIds, addons: distinct(found.map(addonOf)), ...(items.length > 0 && { clusterIds }) },
      people,
    ),
    newsSince: await newsSince(tx),
  };
}

/** Joins one hop's rows to what they refer to. A closed hop takes its findings and answers from its record. */
class HopRows<Thread> {
  private readonly findings: Referred<Thread>['findings'];

  constructor(
    private readonly plan: StoredPlan,
    private readonly referred: Referred<Thread>,
    private readonly record: HopRecord | undefined,
    private readonly range: ResolvedRange | null,
  ) {
    this.findings = record ? new Map(record.findings.map((each) => [each.id, each])) : referred.findings;
  }

  lines(lines: Line[]): ReviewLine<Thread>[] {
    const ranked = lines.flatMap(({ findingId }) => this.findings.get(findingId) ?? []);
    const order = (this.record?.findings ?? ranked.sort(compareFindings)).map(({ id }) => id);
    const placeOf = ({ findingId }: Line): number => order.indexOf(findingId ?? '');
    const first = lines.filter(({ findingId }) => findingId).sort((a, b) => placeOf(a) - placeOf(b));
    return [...first, ...lines.filter(({ findingId }) => !findingId)].map((line) => this.line(line));
  }

  items(items: ItemRow[]): ItemView<Thread>[] {
    return items.map((item) => this.item(item));
  }

  private line(line: Line): ReviewLine<Thread> {
    const { hopId, key, entryId, leftOut, fold, carriedFrom } = line;
    const { record, plan, referred } = this;
    const finding = this.findings.get(line.findingId) ?? null;
    const entry = referred.entries.get(entryId);
    const discussion = entry ? this.discussionOf(entry) : null;
    const decision = discussion?.decision;
    const answer = standingOf(finding, decision?.onlyFor ? null : decision?.answer);
    const mentions = (record?.mentions ?? referred.mentions.get(plan.cluster.id))?.[entryId ?? ''];
    const isRecent =
      !!entry &&
      !!referred.newsSince &&
      entry.firstSeenAt > referred.newsSince &&
      entry.firstSeenAt > plan.createdAt;
    return {
      hopId,
      key,
      finding,
      discussion,
      addonComments: this.addonCommentsOn(finding),
      leftOut,
      fold,
      carriedFrom,
      decided: settles(answer),
      entry: entry ? asPlaced(entry, line) : null,
      mentions: (!finding && mentions) || [],
      isNew: !record && !settles(answer) && isRecent,
    };
  }

  private item(item: ItemRow): ItemView<Thread> {
    const { people, entries, threads } = this.referred;
    const finding = this.findings.get(item.findingId) ?? null;
    const entry = entries.get(finding?.entryId ?? item.entryId);
    const { commands, source, pointOfNoReturn } = item.details as StepDetails;
    // A fleet has thousands of items. Made with a spread, each would get a hidden class of its own.
    return {
      id: item.id,
      hopId: item.hopId,
      key: item.key,
      kind: item.kind,
      position: item.position,
      title: item.title,
      body: item.body,
      commands,
      source: finding?.source
        ? { title: `Versions of ${finding.move?.name ?? finding.name}`, url: finding.source, checked: null }
        : source,
      pointOfNoReturn,
      status: item.status,
      statusAt: item.statusAt ? new Date(item.statusAt) : null,
      due: item.due,
      carriedFrom: item.carriedFrom,
      revision: item.revision,
      originId: item.originId ?? item.id,
      phase: item.phase as Phase,
      resolution: item.resolution as ItemView['resolution'],
      proof: item.resolution ? (item.proof as ItemView['proof']) : null,
      retired: item.retiredAt !== null,
      reason: item.statusReason,
      statusBy: people.optional(item.statusById),
      assignee: people.optional(item.assigneeId),
      entry: entry ? seenFrom(entry, this.range) : null,
      finding,
      discussion: entry ? this.discussionOf(entry) : null,
      addonComments: this.addonCommentsOn(finding),
      comments: threads.onItem(this.plan.cluster.id, item.key),
    };
  }

  private addonCommentsOn(finding: ClusterFinding | null): Thread | null {
    const addon = finding && addonOf(finding);
    return addon ? this.referred.threads.onAddon(addon) : null;
  }

  private discussionOf(entry: Entry): Discussion<Thread> {
    const { threads, decisions, people } = this.referred;
    const { decision, team, cluster } = decisions.standing(entry, this.plan.cluster, people);
    const comments = threads.onChange(entry.changeId);
    return {
      decision: this.record ? (this.record.decisions[entry.id] ?? null) : decision,
      team,
      cluster,
      comments,
    };
  }
}

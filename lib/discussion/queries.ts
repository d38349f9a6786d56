import type { Entry } from '@/lib/catalog/entries/model';
import type { EntryFilter } from '@/lib/catalog/search/schema';
import type { FacetCounts } from '@/lib/catalog/search/facet-counts';
import { browseEntries, type EntryPage } from '@/lib/catalog/search/search';
import type { Overlay } from '@/lib/catalog/search/selection';
import { People } from '@/lib/teams/members';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { Decisions, type Standing, type Viewpoint } from './decisions';
import type { Subject, TeamFilter } from './schema';
import { readComments, readMarks, type Comment, type ThreadMark } from './threads';
import { changeIdOf } from '@/lib/catalog/entries/queries';
import { renderTyped, type SafeHtml } from '@/lib/platform/markdown';
import { aboutFinding, planOf } from './comments';
import { mentionPattern } from './mentions';

/** What a team has said about an entry. */
export interface Discussion<Thread = Comment[]> extends Standing {
  comments: Thread;
}

export interface RenderedComment extends Comment {
  html: SafeHtml;
}

export interface TeamEntryPage extends EntryPage {
  counts: FacetCounts;
  /** By entry id. */
  discussions: Record<string, Discussion<ThreadMark>>;
}

type OfChange = Pick<Entry, 'id' | 'changeId'>;

/** The catalog's search, with the team's decisions as two more facets: what was decided, and by whom. */
export function browseWithTeam(
  scope: TeamScope,
  filter: EntryFilter,
  teamFilter: TeamFilter,
  people?: People,
): Promise<TeamEntryPage> {
  const viewpoint = { distribution: filter.distribution };
  return scope.read(async (tx) => {
    const decisions = await Decisions.of(tx);
    const page = await browseEntries(filter, overlaysOf(decisions, viewpoint, teamFilter), tx);
    const named = people ?? (await People.of(tx));
    return { ...page, discussions: await readDiscussions(tx, page.entries, viewpoint, named, decisions) };
  });
}

export function discussionsOf(
  scope: TeamScope,
  entries: OfChange[],
): Promise<Record<string, Discussion<ThreadMark>>> {
  return scope.read(async (tx) => readDiscussions(tx, entries, {}, await People.of(tx)));
}

/** By entry id. */
export async function readDiscussions(
  tx: TeamTransaction,
  entries: OfChange[],
  viewpoint: Viewpoint,
  people: People,
  known?: Decisions,
): Promise<Record<string, Discussion<ThreadMark>>> {
  const changeIds = entries.map(({ changeId }) => changeId);
  const [decisions, threads] = [
    known ?? (await Decisions.of(tx, changeIds)),
    await readMarks(tx, { changeIds }),
  ];
  const about = (entry: OfChange): Discussion<ThreadMark> => ({
    comments: threads.onChange(entry.changeId),
    ...decisions.standing(entry, viewpoint, people),
  });
  return Object.fromEntries(entries.map((entry) => [entry.id, about(entry)]));
}

/** Oldest comment first. */
export function threadOn(scope: TeamScope, subject: Subject): Promise<RenderedComment[]> {
  return scope.read(async (tx) => {
    const people = await People.of(tx);
    const mentions = mentionPattern(people.all);
    const comments = await commentsOn(tx, subject, people);
    return comments.map((comment) => ({ ...comment, html: renderTyped(comment.body, mentions) }));
  });
}

async function commentsOn(tx: TeamTransaction, subject: Subject, people: People): Promise<Comment[]> {
  if ('entryId' in subject) {
    const changeId = await changeIdOf(tx, subject.entryId);
    return (await readComments(tx, { changeIds: [changeId] }, people)).onChange(changeId);
  }
  if ('findingId' in subject) {
    const { type, name } = await aboutFinding(tx, subject.findingId);
    return (await readComments(tx, { addons: type === 'addon' ? [name] : [] }, people)).onAddon(name);
  }
  const { planId, clusterId } = await planOf(tx, subject);
  if ('planId' in subject) return (await readComments(tx, { planIds: [planId] }, people)).onPlan(planId);
  const { key } = await tx.item.findFirstOrThrow({ where: { id: subject.itemId }, select: { key: true } });
  return (await readComments(tx, { clusterIds: [clusterId], itemKey: key }, people)).onItem(clusterId, key);
}

function overlaysOf(decisions: Decisions, viewpoint: Viewpoint, chosen: TeamFilter): Overlay[] {
  const inForce = decisions.changeIds.flatMap((changeId) => decisions.inForce(changeId, viewpoint) ?? []);
  const byChange = (field: 'answer' | 'byId'): Map<string, string> =>
    new Map(inForce.map((one) => [one.changeId, one[field]]));
  return [
    { name: 'decision', values: byChange('answer'), rest: 'none', chosen: chosen.decision },
    { name: 'by', values: byChange('byId'), chosen: chosen.by },
  ];
}

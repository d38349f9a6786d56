import type { SupportDates } from '@/lib/products/model';
import { supportOn } from '@/lib/catalog/releases/support';
import { ANSWER_LABELS } from '@/lib/discussion/answers';
import type { FindingState } from '@/lib/findings/model';
import { isUnresolved } from '@/lib/findings/verdict';
import { closingPatch } from '@/lib/checks/advisories/exposure';
import type { Verdict } from '@/lib/checks/model';
import { DISTRIBUTIONS } from '@/lib/products/distributions';
import type { LeftOutReason } from '@/lib/review/model';
import { STATUS_LABELS, type Progress } from '@/lib/plans/progress';
import { dayOf } from '@/lib/platform/dates';
import { counted, listed } from '@/lib/platform/wording';
import type {
  ExportDocument,
  ExportedCluster,
  ExportedEntry,
  ExportedEvidence,
  ExportedFinding,
  ExportedGap,
  ExportedHop,
  ExportedItem,
  Reviewed,
} from './model';

// Wording that the formats share.

export const VERDICTS: Record<Verdict, string> = {
  blocked: 'Blocked',
  incomplete: 'Incomplete',
  attention: 'Needs attention',
  clear: 'Clear',
};

export const HOP_STATES: Record<ExportedHop['state'], string> = {
  'signed-off': 'Signed off',
  'upgraded-outside': 'Upgraded outside the plan',
  current: 'In progress',
  upcoming: 'Upcoming',
  abandoned: 'Abandoned',
};

export const FINDING_STATES: Record<FindingState, string> = {
  open: 'Open',
  unconfirmed: 'Unconfirmed',
  dismissed: 'Dismissed',
  fixed: 'Fixed',
  lapsed: 'Lapsed',
};

const LEFT_OUT: Record<LeftOutReason, string> = {
  'already-in': 'already in the cluster',
  'moved-off': 'about ended releases that the plan moves off',
  passed: 'left from an upgrade outside the plan',
  skim: 'worth only a skim',
  distribution: 'for other kinds of cluster',
  'ruled-out': 'ruled out by the snapshot',
  unused: 'about features that the cluster does not use',
  authors: 'for plug-in authors',
  'later-patch': 'fixed by the target patch',
  unchecked: 'about settings that were not checked',
};

export function joined(parts: (string | false | null | undefined)[], separator = ' · '): string {
  return parts.filter(Boolean).join(separator);
}

export function hopTitle({ from, to }: { from: string; to: string }): string {
  return `${from} → ${to}`;
}

export function originPhrase({ team, exportedAt, filter }: Omit<ExportDocument, 'clusters'>): string {
  const filters = Object.entries(filter).map(([name, value]) =>
    name === 'archived' ? name : `${name === 'q' ? 'name contains' : name} “${value}”`,
  );
  return joined([
    `Exported for ${team} on ${dayOf(exportedAt)}`,
    filters.length > 0 && `only: ${filters.join(', ')}`,
  ]);
}

export function clusterPhrase({ distribution, version, environment, labels }: ExportedCluster): string {
  return joined([`${DISTRIBUTIONS[distribution].label} ${version}`, environment, labels.join(', ')]);
}

export function progressPhrase({ settled, total }: Progress): string {
  return `${settled} of ${total} done`;
}

export function planPhrase({ plan }: ExportedCluster): string {
  if (!plan) return 'No plan';
  return joined([hopTitle(plan), progressPhrase(plan.progress), plan.status !== 'open' && plan.status], ', ');
}

export function supportPhrase(dates: SupportDates | null, now: Date): string {
  const { state, until } = supportOn(dates, dayOf(now));
  if (state === 'unknown') return 'end of support not known';
  if (state === 'ended') return `support ended ${until}`;
  return `${state === 'extended' ? 'extended support only,' : 'supported'} until ${until}`;
}

export function snapshotPhrase({ snapshot }: ExportedCluster): string {
  if (!snapshot) return 'Not checked: no snapshot';
  const { verdict, checkedTo, blockers, takenAt, stale } = snapshot;
  const found = blockers > 0 ? counted(blockers, 'open blocker') : VERDICTS[verdict];
  return `${found} up to ${checkedTo} (${stale ? 'outdated ' : ''}snapshot of ${dayOf(takenAt)})`;
}

export function advisoriesPhrase({
  advisories,
  version,
}: Pick<ExportedCluster, 'advisories' | 'version'>): string {
  const named = (sure: boolean): string =>
    listed(advisories.flatMap(({ cve, doubt }) => (!doubt === sure ? cve : [])));
  const patch = closingPatch(advisories, version);
  return (
    joined(
      [
        named(true) && `exposed to ${named(true)}`,
        named(false) && `may be exposed to ${named(false)}`,
        patch && `patch to ${patch}`,
      ],
      '; ',
    ) || `none known for ${version}`
  );
}

/** The label and value of each line of a cluster's summary. */
export function factsOf(cluster: ExportedCluster, now: Date): [string, string][] {
  const { plan, version, support, owner } = cluster;
  const target =
    plan && plan.support?.minor !== support?.minor && `${plan.to}: ${supportPhrase(plan.support, now)}`;
  return [
    ['Cluster', clusterPhrase(cluster)],
    ['Owner', owner ?? 'Nobody'],
    ['Plan', planPhrase(cluster)],
    ['Findings', snapshotPhrase(cluster)],
    ['Advisories', advisoriesPhrase(cluster)],
    ['Support', joined([`${version}: ${supportPhrase(support, now)}`, target])],
  ];
}

export function hopPhrase({ state, progress, blockers, unconfirmed, review }: ExportedHop): string {
  return joined([
    HOP_STATES[state],
    progressPhrase(progress),
    blockers > 0 && counted(blockers, 'open blocker'),
    unconfirmed > 0 && counted(unconfirmed, 'unconfirmed blocker'),
    review.total > 0 && `${review.total - review.undecided} of ${review.total} decided`,
  ]);
}

export function leftOutSentence({ review: { leftOut } }: ExportedHop): string | null {
  const parts = (Object.entries(LEFT_OUT) as [LeftOutReason, string][]).flatMap(([why, words]) =>
    leftOut[why] ? `${leftOut[why]} ${words}` : [],
  );
  return parts.length > 0 ? `Entries left off the short list: ${listed(parts)}.` : null;
}

export function signOffSentence({ signOff, foundOn, to }: ExportedHop): string | null {
  if (!signOff) return foundOn && `The hop to ${to} was not signed off: the cluster was found on ${foundOn}.`;
  const { reached, by, at, despite, note } = signOff;
  const said = note ? ` ${despite ? 'Reason' : 'Note'}: ${note}` : '';
  return `Signed off at ${reached} by ${by} on ${dayOf(at)}${despite ? `, with ${despite}` : ''}.${said}`;
}

export function gapTitle({ area, hops }: ExportedGap): string {
  return hops.length > 0 ? `${area} (to ${listed(hops)})` : area;
}

type ItemState = Omit<ExportedItem, 'comments' | 'details' | 'commands'>;

function statusPhrase({ status, statusBy, statusAt, reason, reopened }: ItemState): string | null {
  if (reopened) return joined([joined(['reopened', statusAt && dayOf(statusAt)], ' on '), reason], ': ');
  // Without a person, it was its finding that settled the item, and the finding says how.
  if (status === 'open' || !statusBy) return null;
  const who = joined(
    [`${STATUS_LABELS[status].toLowerCase()} by ${statusBy}`, statusAt && dayOf(statusAt)],
    ' on ',
  );
  return joined([who, reason], ': ');
}

export function proofPhrase({ proof }: Pick<ExportedItem, 'proof'>): string | null {
  return proof && `a snapshot of ${dayOf(new Date(proof.seenAt))} shows ${proof.summary}`;
}

export function itemNotes(item: ItemState): string {
  return joined([
    proofPhrase(item),
    item.carriedFrom && `from the hop to ${item.carriedFrom}`,
    item.assignee && `assigned to ${item.assignee}`,
    item.due && `due ${item.due}`,
    statusPhrase(item),
  ]);
}

export function answerLabel({ answer, forCluster, onlyFor }: NonNullable<Reviewed['decision']>): string {
  const others = onlyFor?.map((distribution) => DISTRIBUTIONS[distribution].label);
  const reach = others ? `said of ${listed(others)} only` : forCluster && 'this cluster only';
  return reach ? `${ANSWER_LABELS[answer]} (${reach})` : ANSWER_LABELS[answer];
}

function decisionPhrase(decision: Reviewed['decision']): string | null {
  return (
    decision &&
    joined([`${answerLabel(decision)}, by ${decision.by} on ${dayOf(decision.at)}`, decision.reason], ': ')
  );
}

export function findingNotes({
  severity,
  state,
  blocks,
  dismissal,
  decision,
  undecided,
}: ExportedFinding): string {
  const closed = dismissal
    ? `dismissed by ${dismissal.by} on ${dayOf(dismissal.at)}: ${dismissal.reason}`
    : FINDING_STATES[state].toLowerCase();
  return joined([
    isUnresolved({ state }) ? `${state} ${blocks ? 'blocker' : 'warning'}` : `${severity}, ${closed}`,
    undecided && 'undecided',
    decisionPhrase(decision),
  ]);
}

/** An entry can be off the short list, and so not undecided, with only a thread or an answer that settles nothing. */
export function entryState({ undecided, decision }: ExportedEntry): 'Undecided' | 'Decided' | 'Discussed' {
  if (undecided) return 'Undecided';
  return decision && decision.answer !== 'unsure' && !decision.onlyFor ? 'Decided' : 'Discussed';
}

export function entryNotes({ release, urgent, withdrawn, decision }: ExportedEntry): string {
  return joined([release, urgent && 'urgent', withdrawn && 'withdrawn upstream', decisionPhrase(decision)]);
}

function evidenceLine({
  object,
  detail,
  file,
  node,
  lastSeenAt,
  unconfirmed,
  clusters,
}: ExportedEvidence): string {
  const seen = lastSeenAt && `${unconfirmed ? 'last seen' : 'seen'} ${dayOf(new Date(lastSeenAt))}`;
  const source = joined(
    [clusters && `in ${listed(clusters)}`, file, node && `on ${node}`, file && seen],
    ', ',
  );
  return joined([joined([object, detail], ': '), source && `(${source})`], ' ');
}

/** At most `most` lines, and one that counts the rest. */
export function evidenceLines({ evidence, evidenceTotal }: Reviewed, most = Infinity): string[] {
  const shown = evidence.slice(0, most).map(evidenceLine);
  return evidenceTotal > shown.length ? [...shown, `and ${evidenceTotal - shown.length} more`] : shown;
}

import { labelOf } from '@/lib/catalog/attention/labels';
import { alreadyIn, isInStretch, type Stretch } from '@/lib/catalog/entries/in-range';
import { isBuiltIn, type Entry } from '@/lib/catalog/entries/model';
import { audiencesBeyond } from '@/lib/catalog/entries/relevance';
import { seenFrom, type FoundEntry } from '@/lib/catalog/search/search';
import type { ClusterFinding } from '@/lib/findings/model';
import type { Checkup } from '@/lib/findings/queries';
import type { Evidence } from '@/lib/impact/model';
import { hazardsBeyond } from '@/lib/impact/ruled-out';
import type { Distribution } from '@/lib/kubernetes/distributions';
import type { LeftOutReason } from '../model';

export interface Candidate {
  finding: ClusterFinding | null;
  entry: FoundEntry | null;
  mentions: Evidence[];
  leftOut: LeftOutReason | null;
}

/** What the team has picked out itself, by change id. */
export interface Interest {
  /** It affects the cluster, or the team is not sure. */
  raised: Set<string>;
  /** Those, and the ones with a thread. Each keeps a line of its own, also if it is routine. */
  discussed: Set<string>;
}

interface Stage {
  stretch: Stretch;
  signedOffAt: Date | null;
}

interface Way {
  /** The hops that the cluster signed off in earlier plans, oldest first. */
  earlier: Stage[];
  /** The plan's own, each with the findings to deal with before it. */
  legs: (Stage & { findings: ClusterFinding[] })[];
}

/**
 * What a cluster has to decide on, hop by hop. `entries` are those that need review, those that its findings are about,
 * the notes that name something it uses, and those that the team discusses. A change has one line, in the first hop that
 * brings it.
 */
export function shortLists(
  { earlier, legs }: Way,
  entries: Entry[],
  distribution: Distribution,
  { coverage }: Checkup,
  { raised, discussed }: Interest,
): Candidate[][] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const findings = legs.flatMap((leg) => leg.findings);
  const found = new Set(findings.map((finding) => finding.entryId));
  const ruledOut = new Set(coverage?.ruledOut);
  const [otherAudiences, otherHazards] = [audiencesBeyond(distribution), hazardsBeyond(distribution)];
  const listed = new Set(findings.flatMap((finding) => byId.get(finding.entryId ?? '')?.changeId ?? []));
  const setAside = new Set<string>();

  /** A note has nothing to add to its built-in entries if each is answered, and checks what the note is listed for. */
  const isAnswered = ({ type, urgent, reason, counterparts }: Entry): boolean =>
    type === 'note' &&
    counterparts.length > 0 &&
    counterparts.every(
      ({ id }) =>
        (found.has(id) || (ruledOut.has(id) && !urgent)) &&
        [reason, 'known-issue'].includes(byId.get(id)?.reason ?? null),
    );
  const showsInFinding = (entry: Entry): boolean =>
    isAnswered(entry) && entry.counterparts.some(({ id }) => found.has(id));

  function whyLeftOut(entry: FoundEntry, mentions: Evidence[]): LeftOutReason | null {
    if (entry.alreadyIn) return 'already-in';
    if (mentions.length > 0 || raised.has(entry.changeId)) return null;
    if (otherAudiences.includes(entry.audience) || otherHazards.includes(entry.id)) return 'distribution';
    const isForWindows = entry.audience === 'windows' && coverage?.hasWindows === false;
    if (isForWindows || ruledOut.has(entry.id) || isAnswered(entry)) return 'ruled-out';
    if (entry.details.setting) return 'unchecked';
    return isToSkim(entry) ? 'skim' : null;
  }

  return legs.map((leg, index) => {
    const inHop = broughtBy(leg, [...earlier, ...legs.slice(0, index)], entries)
      .map((entry) => (isInStretch(entry, leg.stretch) ? asFromStart(entry, legs[0] ?? leg) : entry))
      .map((entry) => ({ entry, mentions: coverage?.mentions[entry.id] ?? [] }))
      .filter(
        ({ entry, mentions }) =>
          discussed.has(entry.changeId) || ((entry.reason || mentions.length > 0) && !showsInFinding(entry)),
      )
      .map(({ entry, mentions }) => ({
        finding: null,
        entry,
        mentions,
        leftOut: whyLeftOut(entry, mentions),
      }));

    // A built-in entry shows in the line of the note that announces it.
    const notesShown = new Set(
      inHop.filter(({ entry, leftOut }) => entry.type === 'note' && !leftOut).map(({ entry }) => entry.id),
    );
    const showsInNote = (entry: Entry): boolean =>
      isBuiltIn(entry) && entry.counterparts.some(({ id }) => notesShown.has(id));
    const rest = inHop
      .filter(({ entry }) => discussed.has(entry.changeId) || !showsInNote(entry))
      // Of two entries of one change, the one that is on the list must be the one that stays.
      .sort((a, b) => rank(a) - rank(b))
      .filter(({ entry: { id, changeId, advisoryChange }, leftOut }) => {
        const isBack = advisoryChange === 'returns' && !leg.findings.some(({ entryId }) => entryId === id);
        const isRepeat = listed.has(changeId) || (leftOut && setAside.has(changeId));
        (leftOut ? setAside : listed).add(changeId);
        return isBack || !isRepeat;
      });

    const withEvidence = leg.findings.map((finding) => {
      const entry = byId.get(finding.entryId ?? '');
      return { finding, entry: entry ? seenFrom(entry, leg.stretch) : null, mentions: [], leftOut: null };
    });
    return [...withEvidence, ...rest];
  });
}

/** Few operators have to decide on it. Without a label nobody has judged that, so it stays on the list. */
function isToSkim({ type, urgent, reason, counterparts, prs }: Entry): boolean {
  const isPlain = type === 'note' && !urgent && reason !== 'security' && counterparts.length === 0;
  return isPlain && labelOf(prs)?.tier === 'check';
}

/** A hop's entries. Those that arrive once their hop is signed off go to the next hop, or the next plan. */
function broughtBy(hop: Stage, before: Stage[], entries: Entry[]): FoundEntry[] {
  const lastSignOff = before.at(-1)?.signedOffAt;
  return entries.flatMap((entry) => {
    if (hop.signedOffAt && entry.firstSeenAt > hop.signedOffAt) return [];
    const isLate = lastSignOff && entry.firstSeenAt > lastSignOff;
    const home = [hop, ...(isLate ? before : [])].find(({ stretch }) => isInStretch(entry, stretch));
    return home ? [seenFrom(entry, home.stretch)] : [];
  });
}

/** A backport that an earlier hop of the plan brings is not already in: its note may be too plain to be listed there. */
function asFromStart(entry: FoundEntry, first: Stage): FoundEntry {
  return entry.type === 'note' ? { ...entry, alreadyIn: alreadyIn(entry, first.stretch) } : entry;
}

function rank({ entry, mentions, leftOut }: Candidate): number {
  if (leftOut) return 5;
  if (mentions.length > 0) return 0;
  if (entry?.audience === 'authors') return 4;
  return entry?.urgent ? 1 : entry?.type === 'advisory' ? 3 : 2;
}

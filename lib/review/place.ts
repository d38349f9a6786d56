import { knownGuideOf } from '@/lib/catalog/attention/guide';
import { isCoveredByBuiltIns } from '@/lib/catalog/attention/guides/labelled';
import { labelOf } from '@/lib/catalog/attention/labels';
import { alreadyIn, isInRange, type ResolvedRange } from '@/lib/catalog/entries/in-range';
import { isBuiltIn, type Entry } from '@/lib/catalog/entries/model';
import { audiencesBeyond } from '@/lib/catalog/entries/relevance';
import { seenFrom } from '@/lib/catalog/search/search';
import { hazardsBeyond, isFreeOf } from '@/lib/checks/hazards/met';
import { minorOf, nameOfMove } from '@/lib/checks/addons/move-names';
import { isBefore, isUnresolved } from '@/lib/findings/verdict';
import type { Answer } from '@/lib/platform/database/types';
import { KUBERNETES } from '@/lib/products/model';
import type { Candidates } from './candidates';
import { foldOf } from './fold-of';
import type { Fold } from './folds';
import type { Ending, FindingToPlace, LeftOutReason, Line, OpenHop, PastHop, ClusterRoute } from './model';
import { isMovedOff } from './moved-off';
import { settles, standingOf } from './standing';

/** What a cluster's snapshots say of entries, by id. */
export interface Shown {
  ruledOut: Set<string>;
  /** Features, by name. */
  unused: Set<string>;
  /** The notes that name something it uses. */
  mentioned: Set<string>;
  /** Add-ons, by id. */
  partlySeen: Set<string>;
  hasWindows: boolean | null;
}

/** What the team has picked out itself, by change id. */
export interface Interest {
  /** It affects the cluster, or the team is not sure. */
  isRaised(changeId: string): boolean;
  hasThread(changeId: string): boolean;
  /** It was answered with an add-on's whole move, whose item stands for it. */
  goesWithMove(changeId: string): boolean;
}

export interface PastLine {
  hopId: string;
  entryId: string;
  changeId: string;
  ending: Ending;
}

export interface Inputs {
  route: ClusterRoute;
  candidates: Candidates;
  findings: FindingToPlace[];
  shown: Shown;
  interest: Interest;
  /** The team's answer for this cluster. */
  answerOn(changeId: string | null | undefined): Answer | null;
  pastLines: PastLine[];
}

interface Placed {
  entry: Entry;
  leftOut: LeftOutReason | null;
  carriedFrom: string | null;
  fold?: Fold;
}

/**
 * The one rule that puts findings and entries on a cluster's open hops. A finding stands before the hop that it breaks
 * in. A change has one line, in the first hop that brings it, and what a closed hop left open joins the current one. Where
 * a change goes never depends on what the team says of another, so that one change can be placed again by itself.
 */
export function placeLines(inputs: Inputs): Line[] {
  const { route, candidates, findings, shown, interest, answerOn } = inputs;
  const standing = findings.flatMap((finding) => {
    const hop = hopOf(finding, route);
    return hop && finding.state !== 'fixed' && finding.state !== 'lapsed' ? { hop, finding } : [];
  });
  const { isWorthALine, whyLeftOut, showsInOther } = judge(
    inputs,
    new Set(standing.map(({ finding }) => finding.entryId)),
  );
  const isDiscussed = ({ changeId }: Entry): boolean =>
    interest.isRaised(changeId) || interest.hasThread(changeId);
  const endings = latestEndings(inputs);

  const listed = new Set(standing.flatMap(({ finding }) => finding.changeId ?? []));
  const setAside = new Set<string>();

  function place(entry: Entry, range: ResolvedRange, carriedFrom: string | null): Placed | null {
    if (!isDiscussed(entry) && (!isWorthALine(entry) || showsInOther(entry, range))) return null;
    const ending = entry.advisoryChange === 'returns' ? undefined : endings.get(entry.changeId)?.ending;
    const isRaised = interest.isRaised(entry.changeId);
    const isDealtWith = ending === 'done' || (ending === 'unaffected' && !isRaised);
    return {
      entry,
      carriedFrom,
      leftOut: isDealtWith ? 'already-in' : isRaised ? null : whyLeftOut(entry, range),
    };
  }

  /** What was left undecided or unfinished, and what has arrived or been raised since its hop was closed. */
  function leftFromBefore(): Placed[] {
    const lastClosedAt = route.past.at(-1)?.closedAt;
    const sinceSignOff = route.past.slice(route.past.findLastIndex((hop) => !hop.wasPassed) + 1);
    const fixed = new Set(findings.flatMap(({ state, entryId }) => (state === 'fixed' ? entryId : [])));
    const owed = [...endings.values()].flatMap(({ hop, entryId, ending }): Placed[] => {
      const entry = candidates.get(entryId);
      if (!entry || ending === 'done' || ending === 'unaffected' || fixed.has(entryId)) return [];
      // Nobody chose to go on without an answer, and the cluster already runs with the change.
      const isPassed =
        hop.wasPassed && ending === 'undecided' && !isDiscussed(entry) && !carriedBefore(inputs, entryId);
      if (isPassed && !sinceSignOff.includes(hop)) return [];
      return [
        { entry: seenFrom(entry, hop.range), leftOut: isPassed ? 'passed' : null, carriedFrom: hop.target },
      ];
    });
    const late = route.past.flatMap((hop) =>
      candidates
        .in(hop.range, route.distribution)
        .filter(({ changeId, firstSeenAt }) =>
          interest.isRaised(changeId)
            ? endings.get(changeId)?.ending !== 'done'
            : !!lastClosedAt && firstSeenAt > lastClosedAt,
        )
        .flatMap((entry) => place({ ...entry, advisoryChange: null }, hop.range, hop.target) ?? []),
    );
    return [...owed, ...late];
  }

  /** A move that has been made keeps the notes that were answered, for their items and for the hop's record. */
  function ofMoves(hop: OpenHop): Placed[] {
    return findings.flatMap((finding) => {
      const { move, state } = finding;
      const isMade = state === 'fixed' && finding.hop === minorOf(hop.target);
      if (!move || !(isMade || (isUnresolved(finding) && hopOf(finding, route) === hop))) return [];
      const fold: Fold = `move:${nameOfMove(move)}`;
      return candidates
        .broughtBy(move)
        .filter((entry) =>
          isMade ? answerOn(entry.changeId) : isDiscussed(entry) || (entry.reason && !entry.withdrawn),
        )
        .map((entry) => ({ entry, fold, leftOut: null, carriedFrom: null }));
    });
  }

  const moving = standing.flatMap(({ finding }) => (finding.move ? finding : []));
  const isMoot = (finding: FindingToPlace): boolean =>
    isMovedOff(finding, moving) && !interest.isRaised(finding.changeId ?? '');
  return route.open.flatMap((hop, index) => {
    const own = standing.filter((each) => each.hop === hop).map(({ finding }) => finding);
    const brought = candidates
      .in(hop.range, route.distribution, route.start)
      .map((entry) => place(entry, hop.range, null))
      .filter((placed) => placed !== null);
    const seen = new Set<string>();
    const entries = [...ofMoves(hop), ...brought, ...(index === 0 ? leftFromBefore() : [])]
      .map((placed) => ({ placed, rank: rankOf(placed, shown) }))
      // Of two entries of one change, the one that is on the list must be the one that stays.
      .sort((a, b) => a.rank - b.rank)
      .filter(({ placed: { entry, leftOut, carriedFrom } }) => {
        const { id, changeId, advisoryChange } = entry;
        const isBack =
          advisoryChange === 'returns' && !carriedFrom && !own.some(({ entryId }) => entryId === id);
        const isRepeat = listed.has(changeId) || (leftOut && setAside.has(changeId));
        if (seen.has(id) || (isRepeat && !isBack)) return false;
        (leftOut ? setAside : listed).add(changeId);
        return seen.add(id);
      });
    return [
      ...own.map((finding) => findingLine(hop, finding, isMoot(finding), inputs)),
      ...entries.map(({ placed, rank }) => lineOf(hop, placed, rank, answerOn(placed.entry.changeId))),
    ];
  });
}

function hopOf(finding: FindingToPlace, { open }: ClusterRoute): OpenHop | undefined {
  return open.find(({ target }) => isBefore(finding, target));
}

/** What can be said of an entry with no word from the team. */
function judge(
  { route: { distribution, start }, candidates, shown: { ruledOut, unused, mentioned, hasWindows } }: Inputs,
  found: Set<string | null>,
): {
  isWorthALine(entry: Entry): boolean;
  whyLeftOut(entry: Entry, range: ResolvedRange): LeftOutReason | null;
  showsInOther(entry: Entry, range: ResolvedRange): boolean;
} {
  const [otherAudiences, otherHazards] = [audiencesBeyond(distribution), hazardsBeyond(distribution)];

  /** A note has nothing to add to its built-in entries if each is answered, and checks what the note is listed for. */
  const isAnswered = ({ product, type, urgent, reason, counterparts, prs }: Entry): boolean =>
    type === 'note' &&
    counterparts.length > 0 &&
    counterparts.every(({ id }) =>
      product !== KUBERNETES || isCoveredByBuiltIns(prs)
        ? found.has(id) || ruledOut.has(id)
        : (found.has(id) || (ruledOut.has(id) && !urgent)) &&
          [reason, 'known-issue'].includes(candidates.get(id)?.reason ?? null),
    );
  const showsInFinding = (entry: Entry): boolean =>
    isAnswered(entry) && entry.counterparts.some(({ id }) => found.has(id));
  const isWorthALine = (entry: Entry): boolean =>
    (!!entry.reason || mentioned.has(entry.id)) && !showsInFinding(entry);

  function whyLeftOut(entry: Entry, { to }: ResolvedRange): LeftOutReason | null {
    if (entry.alreadyIn) return 'already-in';
    if (entry.audience === 'authors') return 'authors';
    if (mentioned.has(entry.id)) return null;
    if (otherAudiences.includes(entry.audience) || otherHazards.includes(entry.id)) return 'distribution';
    const isForWindows = entry.audience === 'windows' && hasWindows === false;
    if (isForWindows || ruledOut.has(entry.id) || isAnswered(entry)) return 'ruled-out';
    if (unused.has(knownGuideOf(entry)?.needs ?? '')) return 'unused';
    const builtIns = isBuiltIn(entry) ? [entry] : entry.counterparts;
    if (!entry.urgent && builtIns.length > 0 && builtIns.every(({ id }) => isFreeOf(to, id)))
      return 'later-patch';
    if (entry.details.setting) return 'unchecked';
    return isToSkim(entry, candidates) ? 'skim' : null;
  }

  /** A built-in entry shows in the line of the note that announces it, and a provider's note in that of its hazard. */
  const showsInOther = (entry: Entry, range: ResolvedRange): boolean =>
    (isBuiltIn(entry) || entry.product !== KUBERNETES) &&
    entry.counterparts.some(({ id }) => {
      const other = candidates.get(id);
      if (!other || !isInRange(other, range)) return false;
      return isWorthALine(other) && !alreadyIn(other, start) && !whyLeftOut(other, range);
    });
  return { isWorthALine, whyLeftOut, showsInOther };
}

/** Few operators have to decide on it. Without a label nobody has judged that, so it stays on the list. */
function isToSkim(entry: Entry, candidates: Candidates): boolean {
  const { type, urgent, reason, counterparts, prs } = entry;
  if (type === 'hazard') {
    const notes = counterparts.map(({ id }) => candidates.get(id));
    return notes.length > 0 && notes.every((note) => note && isToSkim(note, candidates));
  }
  // A gate or an API that goes stops whoever has it, and so does a regression.
  const hasGraverSide = counterparts.some(({ id }) => {
    const builtIn = candidates.get(id);
    return builtIn?.type !== 'hazard' || builtIn.reason === 'known-issue';
  });
  const isPlain = type === 'note' && !urgent && reason !== 'security' && !hasGraverSide;
  return isPlain && labelOf(prs)?.tier === 'check';
}

/** By change. Of two lines in one hop, the one that leaves something to do counts. */
function latestEndings({ route, pastLines }: Inputs): Map<string, PastLine & { hop: PastHop }> {
  const isOwed = ({ ending }: PastLine): number => Number(ending === 'undecided' || ending === 'unfinished');
  const inOrder = route.past.flatMap((hop) =>
    pastLines
      .filter(({ hopId }) => hopId === hop.id)
      .sort((a, b) => isOwed(a) - isOwed(b))
      .map((line) => ({ ...line, hop })),
  );
  return new Map(inOrder.map((line) => [line.changeId, line]));
}

/** Someone signed a hop off with it undecided, which an upgrade outside the plan doesn't undo. */
function carriedBefore({ route, pastLines }: Inputs, id: string): boolean {
  return pastLines.some(
    ({ entryId, hopId }) => entryId === id && route.past.some((hop) => hop.id === hopId && !hop.wasPassed),
  );
}

const [FOUND, MENTIONED] = [0, 1];

function rankOf({ entry, leftOut, carriedFrom }: Placed, { mentioned }: Shown): number {
  if (leftOut) return 7;
  if (mentioned.has(entry.id)) return MENTIONED;
  if (carriedFrom) return 6;
  if (entry.audience === 'authors') return 5;
  return entry.urgent ? 2 : entry.type === 'advisory' ? 4 : 3;
}

function findingLine(
  hop: OpenHop,
  finding: FindingToPlace,
  isMoot: boolean,
  { candidates, answerOn }: Inputs,
): Line {
  const { id, entryId, changeId, move } = finding;
  const entry = candidates.get(entryId ?? '');
  const standing = standingOf(finding, answerOn(changeId));
  const placed: Partial<Placed> = {
    entry: entry && seenFrom(entry, hop.range),
    leftOut: isMoot ? 'moved-off' : null,
    fold: move ? `move:${nameOfMove(move)}` : undefined,
  };
  const line = lineOf(hop, placed, FOUND, standing);
  return Object.assign(line, { key: id, entryId, findingId: id });
}

/** A fleet has tens of thousands of lines. Made with a spread, each would get a hidden class of its own. */
function lineOf(hop: OpenHop, placed: Partial<Placed>, rank: number, standing: Answer | null): Line {
  const { entry, leftOut = null, carriedFrom = null } = placed;
  const { id = '', release = null, alreadyIn = null, advisoryChange = null } = entry ?? {};
  return {
    hopId: hop.id,
    key: advisoryChange === 'returns' ? `${id}.${hop.id}` : id,
    entryId: id,
    findingId: null,
    leftOut,
    fold: placed.fold ?? (entry && rank > FOUND && !leftOut ? foldOf(entry, rank === MENTIONED) : null),
    rank,
    release,
    alreadyIn,
    advisoryChange,
    carriedFrom,
    decided: settles(standing),
    ending: null,
  };
}

import { expect } from 'vitest';
import type { ClusterFinding } from '@/lib/findings/model';
import { rebuildInventory } from '@/lib/findings/snapshots';
import { isBefore } from '@/lib/findings/verdict';
import type { Evidence } from '@/lib/checks/model';
import { inventoryOf } from '@/lib/inventory/inventories';
import { isHistory } from '@/lib/inventory/over-time/model';
import { compareVersions, version } from '@/lib/kubernetes/version';
import { getFleet } from '@/lib/plans/fleet';
import type { HopView, ItemView } from '@/lib/plans/model';
import { isReopened, isSettled, isToDo, statusOf } from '@/lib/plans/progress';
import { reconcileClusters } from '@/lib/plans/reconcile/reconcile';
import { linesAmong } from '@/lib/review/folds';
import { UPGRADES, type Story } from './story';
import { CALLER } from './true-cluster';

/** The finding that a true fault has to give. */
function isFor(fault: string, { name, type }: ClusterFinding) {
  if (fault === CALLER) return name.endsWith('/deviceclasses');
  if (fault.startsWith('node-')) return name === 'AppArmor';
  return fault.startsWith('FlowSchema/')
    ? name.endsWith('v1beta3/FlowSchema')
    : type === 'hazard' && name === 'git-repo-off';
}

const isStanding = ({ state }: ClusterFinding) => state !== 'fixed' && state !== 'lapsed';

/** What Pilotage was shown broken, and has been so ever since, is never called fixed, and its cluster never clear. */
export function nothingBrokenIsFixed({ truth, sent, report }: Story) {
  const counted = report.snapshots
    .filter(({ effect }) => !isHistory(effect))
    .flatMap(({ id }) => [...sent.values()].filter(({ listedAs }) => listedAs === id));
  for (const [fault, since] of truth.faults) {
    if (!counted.some(({ faults }) => faults.get(fault) === since)) continue;
    const findings = report.findings.filter((finding) => isFor(fault, finding));
    expect(
      findings.map(({ state }) => state),
      fault,
    ).not.toContain('fixed');
    // A caller may lapse. So does a volume once the cluster is taken to be past its end.
    if (fault === CALLER || (fault.startsWith('Deployment/') && version(report.coverage!.from).minor >= 33))
      continue;
    expect(findings.filter(isStanding), fault).toHaveLength(1);
    expect(report.coverage?.verdict).not.toBe('clear');
  }
}

/** After a complete collection, with every node's file, the findings are the truth. */
export function nothingFineBlocks({ truth, report, isJustCollected }: Story) {
  if (!isJustCollected) return;
  expect(report.cluster.version).toBe(truth.version);
  const isTrue = (finding: ClusterFinding, { object, node, source }: Evidence) => {
    // Nobody has said whose it is.
    if (source === 'node-file' && !node) return true;
    if (object.startsWith('Node/')) return truth.nodes.has(object.slice('Node/'.length));
    return truth.faults.has(node ?? object) && isFor(node ?? object, finding);
  };
  for (const finding of report.findings.filter((each) => each.blocks && isStanding(each))) {
    expect(finding.state, finding.key).not.toBe('unconfirmed');
    expect(
      finding.evidence.filter((each) => !isTrue(finding, each)),
      finding.key,
    ).toEqual([]);
  }
}

/** A snapshot ticks only what is true, in the hop whose turn it is. After a complete collection, just that is ticked. */
export function stepsAreProved({ truth, open, plans, claimed, isJustCollected, sent }: Story) {
  const lowestKubelet = Math.min(...[...truth.nodes.values()].map(({ kubelet }) => kubelet));
  const start = Math.max(
    Number(open?.createdAt),
    ...plans.flatMap(({ hops }) => hops.map(({ closedAt }) => Number(closedAt))),
  );
  const listedAt = [...sent.values()]
    .reverse()
    .flatMap(({ snapshot: { listings, collectedAt }, at }) =>
      listings.length > 0 ? (collectedAt ?? at) : [],
    );
  for (const hop of open?.hops.filter(isToDo) ?? []) {
    const minor = version(hop.to).minor;
    for (const item of hop.items.filter(({ key }) => UPGRADES.test(key))) {
      const isTrue = (item.key.endsWith(':nodes') ? lowestKubelet : truth.minor) >= minor;
      if (item.proof) {
        expect([isTrue, hop.state], item.title).toEqual([true, 'current']);
        expect(Date.parse(item.proof.seenAt)).toBeGreaterThan(Number(open?.createdAt));
        expect(listedAt).toContain(item.proof.seenAt);
      }
      if (claimed.get(item.id) === 'blocked') expect(statusOf(item)).toBe('blocked');
      // The true cluster stays on one patch.
      else if (isJustCollected && minor > version(hop.from).minor) {
        const isItsTurn = hop.state === 'current' && Date.parse(listedAt[0]!) > start;
        if (!isTrue || isItsTurn) expect(statusOf(item), item.title).toBe(isTrue ? 'done' : 'open');
      }
    }
  }
}

export function noWorkIsLost({ work, plans, open, team }: Story) {
  const inOpenPlan = [
    ...(open?.hops.filter(isToDo).flatMap((hop) => [...hop.items, ...hop.retired]) ?? []),
    ...(open?.dropped.flatMap(({ items }) => items) ?? []),
  ];
  const everywhere = plans.flatMap(({ hops, dropped }) => [
    ...hops.flatMap((hop) => [...hop.items, ...hop.retired]),
    ...dropped.flatMap(({ items }) => items),
  ]);
  for (const [originId, { isAssigned, isTicked, comments }] of work) {
    const copiesIn = (items: ItemView[]) => items.filter((item) => item.originId === originId);
    const hasAll = (item: ItemView) =>
      (!isAssigned || (item.assignee?.id === team.userId && item.due === '2028-01-31')) &&
      (!isTicked || item.status === 'done' || item.statusAt !== null) &&
      comments.every((id) => item.comments.some((comment) => comment.id === id));
    expect(copiesIn(everywhere).some(hasAll), `the work on ${copiesIn(everywhere)[0]?.title}`).toBe(true);

    const live = copiesIn(inOpenPlan);
    expect(live.length).toBeLessThan(2);
    expect(live.every(hasAll)).toBe(true);
    if (open && !isTicked && copiesIn(everywhere)[0]?.kind === 'custom') expect(live).toHaveLength(1);
    for (const item of live.filter(({ status }) => isTicked && status !== 'done'))
      expect(isReopened({ ...item, resolution: null })).toBe(true);
  }
}

/** `records` remembers each closed hop as it was first seen. Threads go on, and so does the revision of a decision. */
export function closedHopsStay({ plans }: Story, records: Map<string, string>) {
  for (const hop of plans.flatMap(({ hops }) => hops).filter(({ closedAt }) => closedAt)) {
    const key = `${hop.id} ${hop.closedAt?.toISOString()}`;
    const record = JSON.stringify(
      hop,
      (name, value) => (['comments', 'retired', 'team', 'cluster'].includes(name) ? undefined : value),
      1,
    );
    expect(record).toBe(records.get(key) ?? record);
    records.set(key, record);
  }
}

export function plansFollow({ open, report: { cluster } }: Story) {
  if (!open) return;
  const [at, toDo] = [version(cluster.version), open.hops.filter(isToDo)];
  const minors = toDo.map(({ to }) => version(to).minor);
  expect([at.minor, at.minor + 1]).toContain(minors[0]);
  expect(minors).toEqual(minors.map((_, index) => minors[0]! + index));
  expect(compareVersions(version(toDo[0]!.toPatch), at)).toBeGreaterThanOrEqual(0);
  expect(open.hops.slice(-toDo.length)).toEqual(toDo);
}

export async function countsEqualLists({ team, open, report: { findings, coverage } }: Story) {
  const row = (await getFleet(team, { q: 'prod' })).rows[0]!;
  const isBlocker = (finding: ClusterFinding | null) =>
    finding?.severity === 'blocker' && finding.state === 'open';
  const blockers = findings.filter((finding) => isBlocker(finding) && isBefore(finding, coverage!.to)).length;
  expect([row.health?.blockers ?? 0, row.health?.verdict]).toEqual([blockers, coverage?.verdict]);
  if (!open) return;
  expect(row.plan).toMatchObject({ ...open.progress, start: open.start, target: open.target });

  const toDo = open.hops.filter(isToDo);
  expect(toDo.reduce((sum, hop) => sum + hop.blockers, 0)).toBe(blockers);
  for (const hop of open.hops) {
    expect(hop.items.filter(({ finding }) => isBlocker(finding))).toHaveLength(hop.blockers);
    const lines = linesAmong(hop.lines);
    const undecided = lines.filter((rows) => rows.some(({ decided }) => !decided));
    expect(hop.review).toMatchObject({ total: lines.length, undecided: undecided.length });
    expect(hop.progress).toEqual({ total: hop.items.length, settled: hop.items.filter(isSettled).length });
  }
  for (const hop of toDo) checklistAgreesWithReview(hop, toDo);
}

function checklistAgreesWithReview({ lines, items }: HopView, toDo: HopView[]) {
  const subjectOf = ({ finding, entry }: Pick<ItemView, 'finding' | 'entry'>) =>
    finding?.id ?? entry?.changeId;
  const resolved = toDo.flatMap((hop) =>
    hop.items.flatMap(({ resolution, entry }) => (resolution ? entry?.changeId : [])),
  );
  const affecting = lines.filter(({ finding, entry, discussion }) =>
    finding
      ? finding.state !== 'dismissed' &&
        (finding.blocks || finding.accepted || discussion?.decision?.answer === 'affects')
      : discussion?.decision?.answer === 'affects' && !resolved.includes(entry?.changeId),
  );
  const listed = items.filter(
    ({ kind, resolution }) => (kind === 'entry' || kind === 'finding') && !resolution,
  );
  expect(listed.map(subjectOf).sort()).toEqual(affecting.map(subjectOf).sort());
}

/** Adding the snapshots up afresh gives the same inventory, and working everything out again changes nothing. */
export async function rebuildsTheSame({ team, clusterId }: Story, afresh: boolean) {
  await team.write('work', async (tx) => {
    if (afresh) {
      const stored = await inventoryOf(tx, clusterId);
      expect((await rebuildInventory(tx, team.teamId, clusterId)).inventory).toEqual(stored);
    }
    expect((await reconcileClusters(tx, team.teamId, [clusterId])).changed).toBe(false);
  });
}

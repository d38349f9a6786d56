import { beforeEach, describe, expect, it } from 'vitest';
import { addComment } from './comments';
import { version } from '@/lib/kubernetes/version';
import type { TeamScope } from '@/lib/teams/scope';
import { loadChangelogs } from '@/lib/testing/catalog';
import { changelog } from '@/lib/testing/changelogs';
import { freshDatabase } from '@/lib/testing/database';
import {
  apiServer,
  expectRefused,
  flowSchema,
  foundOn,
  hopTo,
  itemsOf,
  loadBuiltIns,
  newPlan,
  noteId,
  only,
  ownItem,
  show,
  signOff,
  way,
} from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { dismissFinding } from './clusters';
import { createPlan } from './commands';
import { decide } from './decide';
import { addItem, changeItem } from './items';
import type { HopView } from './model';
import { reconcileWithCatalog } from './reconcile/reconcile';
import { signOffHop, undoSignOff } from './sign-off';
import { getPlan } from './view/plan';

freshDatabase('test');
let team: TeamScope, entryId: string;

beforeEach(async () => {
  await loadChangelogs();
  [team, entryId] = [await newTeam(), await noteId('1.32.0', 900200)];
});

it('goes in order, within the hop’s minor, and needs a reason while entries are undecided', async () => {
  const { hop, view } = await newPlan(team);
  const [first, second, other] = [await hop('1.32'), await hop('1.33'), await newTeam()];
  const input = { hopId: first.id, reached: version('1.32.2'), note: 'Urgent fix.' };
  await expectRefused(() => signOffHop(team, { ...input, hopId: second.id }), 'conflict', /1.32 first/);
  await expectRefused(() => signOffHop(team, { ...input, reached: version('1.33.0') }), 'invalid');
  await expectRefused(() => signOffHop(team, { ...input, note: '' }), 'invalid', /undecided/);
  await expectRefused(() => signOffHop(team, { ...input, revision: 7 }), 'conflict');
  await expectRefused(() => signOffHop(other, input), 'not-found');

  await signOffHop(team, input);
  expect(await view()).toMatchObject({
    cluster: { version: '1.32.2' },
    hops: [
      { signOff: { note: 'Urgent fix.', despite: `${first.review.undecided} undecided lines` } },
      { from: '1.32.2', state: 'current' },
    ],
  });
});

it('needs no reason once all is decided, where "not sure" is not decided', async () => {
  const { hop, view } = await newPlan(team, '1.32');
  const { id: hopId, lines } = await hop('1.32');
  await decide(
    team,
    lines.map(({ entry }) => ({ entryId: entry?.id ?? '', answer: 'unaffected' })),
  );
  const routine = await noteId('1.32.0', 900202);
  await decide(team, [{ entryId: routine, answer: 'unsure' }]);
  await expectRefused(
    () => signOffHop(team, { hopId, reached: version('1.32.2') }),
    'invalid',
    /1 undecided/,
  );

  await decide(team, [{ entryId: routine, answer: 'unaffected' }]);
  await signOffHop(team, { hopId, reached: version('1.32.2') });
  expect((await view()).status).toBe('finished');
});

it('freezes the hop', async () => {
  const { planId, hop } = await newPlan(team);
  await decide(team, [{ entryId, answer: 'affects' }]);
  await signOff(team, planId, '1.32.2');
  const frozen = await hop('1.32');
  const { id: itemId } = only(itemsOf(frozen, 'entry'));
  await expectRefused(() => changeItem(team, { itemId, status: 'done' }), 'conflict');
  await expectRefused(() => addItem(team, { hopId: frozen.id, title: 'Late', phase: 'verify' }), 'conflict');
  await expectRefused(() => signOff(team, planId, '1.32.1'), 'conflict');
  await decide(team, [{ entryId, answer: 'unaffected' }]);
  expect((await hop('1.32')).items.map(({ id }) => id)).toEqual(frozen.items.map(({ id }) => id));
});

describe.each([
  { next: 'hop', to: '1.33' },
  { next: 'plan', to: '1.32' },
])('the next $next', ({ next, to }) => {
  /** Signs off the hop to 1.32, and gives a way to look at the one to 1.33. */
  async function moveOn({ planId, cluster }: { planId: string; cluster: { id: string } }) {
    await signOff(team, planId, '1.32.2');
    const id =
      next === 'hop' ? planId : await createPlan(team, { clusterId: cluster.id, to: version('1.33') });
    return async () => hopTo(await getPlan(team, id), '1.33');
  }

  it('gets what is unfinished, with its owner and its thread', async () => {
    const plan = await newPlan(team, to);
    const hopId = (await plan.hop('1.32')).id;
    const itemId = await addItem(team, { hopId, title: 'Drain the last pool', phase: 'upgrade' });
    await changeItem(team, {
      itemId: await addItem(team, { hopId, title: 'Done', phase: 'upgrade' }),
      status: 'done',
    });
    await changeItem(team, { itemId, status: 'blocked', reason: 'No quota.', assigneeId: team.userId });
    await addComment(team, { subject: { itemId }, body: 'Before' });

    const nextHop = await moveOn(plan);
    const carried = only(itemsOf(await nextHop(), 'custom'));
    expect(carried).toMatchObject({
      carriedFrom: '1.32',
      status: 'blocked',
      reason: 'No quota.',
      assignee: { id: team.userId },
    });
    await addComment(team, { subject: { itemId: carried.id }, body: 'After' });
    expect(only(itemsOf(await nextHop(), 'custom')).comments).toMatchObject([
      { body: 'Before' },
      { body: 'After' },
    ]);
  });

  it('gets an entry that is marked late, but none that was dealt with', async () => {
    const [plan, late] = [await newPlan(team, to), await noteId('1.32.0', 900201)];
    await decide(team, [{ entryId, answer: 'affects' }]);
    await changeItem(team, { itemId: only(itemsOf(await plan.hop('1.32'), 'entry')).id, status: 'done' });
    const nextHop = await moveOn(plan);
    await decide(team, [{ entryId: late, answer: 'affects' }]);
    expect(itemsOf(await nextHop(), 'entry')).toMatchObject([{ entry: { id: late }, carriedFrom: '1.32' }]);
  });

  it('is asked about a note that arrives after the sign-off', async () => {
    const plan = await newPlan(team, to);
    const nextHop = await moveOn(plan);
    const urgent = { 900777: 'The `--sluice` flag is removed.' };
    await loadChangelogs([
      changelog(
        { version: '1.32.2', urgent },
        ...['1.32.1', '1.32.0'].map((version) => ({ version, notes: { 1: 'One.' } })),
      ),
    ]);
    await reconcileWithCatalog(team.teamId);
    const isLate = ({ entry }: { entry: { prs: number[] } | null }) => entry?.prs.includes(900777);
    expect((await nextHop()).lines.filter(isLate)).toMatchObject([{ isNew: true, decided: false }]);
    expect((await plan.hop('1.32')).lines.filter(isLate)).toEqual([]);
  });
});

it('lists an unfinished entry again that was set aside for a hop', async () => {
  const { planId, hop } = await newPlan(team, '1.34');
  await decide(team, [{ entryId, answer: 'affects' }]);
  await signOff(team, planId, '1.32.2');
  await decide(team, [{ entryId, answer: 'unaffected' }]);
  await signOff(team, planId, '1.33.1');
  await decide(team, [{ entryId, answer: 'affects' }]);
  expect(itemsOf(await hop('1.34'), 'entry')).toMatchObject([{ entry: { id: entryId }, status: 'open' }]);
});

describe('a sign-off', () => {
  it('freezes answers, findings and counts, and carries what was undecided', async () => {
    await loadBuiltIns();
    const { cluster, planId, hop } = await newPlan(team);
    await show(team, cluster.id, [flowSchema('lists')]);
    const before = await hop('1.32');
    await changeItem(team, { itemId: only(itemsOf(before, 'finding')).id, status: 'done' });
    await signOff(team, planId, '1.32.2');
    const [frozen, next] = [await hop('1.32'), await hop('1.33')];
    expect(frozen).toMatchObject({ review: before.review, blockers: 1 });
    expect(next.lines.filter(({ carriedFrom }) => carriedFrom)).toHaveLength(before.review.undecided);
    expect([next.blockers, itemsOf(next, 'finding').length]).toEqual([1, 1]);
    expect(itemsOf(next, 'step').filter(({ carriedFrom }) => carriedFrom)).toEqual([]);

    await decide(team, [{ entryId, answer: 'affects' }]);
    await dismissFinding(team, { findingId: before.lines[0]!.finding!.id, reason: 'It goes soon.' });
    await show(team, cluster.id, [flowSchema('lists', 'v1'), apiServer('', '1.32.2')]);
    const shown = ({ lines, leftOut, items, ...rest }: HopView) => ({
      ...rest,
      rows: [...lines, ...leftOut, ...items].map(({ discussion, ...row }) => ({
        ...row,
        decision: discussion?.decision,
      })),
    });
    expect(shown(await hop('1.32'))).toEqual(shown(frozen));
  });

  it('questions a patch that nobody has heard of', async () => {
    const { hop } = await newPlan(team);
    const input = { hopId: (await hop('1.32')).id, reached: version('1.32.99'), note: 'Done.' };
    await expectRefused(() => signOffHop(team, input), 'invalid', /really 1.32.99/);
    await expectRefused(
      () => signOffHop(team, { ...input, confirmed: true, despite: '' }),
      'conflict',
      /now has/,
    );
    await signOffHop(team, { ...input, confirmed: true });
  });

  it('can be undone, which takes back the version and brings back what was carried, as it is now', async () => {
    const { planId, view, hop } = await newPlan(team);
    const { itemId, work } = await ownItem(team, await hop('1.32'));
    const before = await view();
    await signOff(team, planId, '1.32.2');
    await changeItem(team, { itemId: only(itemsOf(await hop('1.33'), 'custom')).id, status: 'blocked' });
    await signOff(team, planId, '1.33.1');
    const [first, second] = before.hops.map(({ id }) => ({ hopId: id }));
    await expectRefused(() => undoSignOff(team, first!), 'conflict', /latest/);
    await undoSignOff(team, second!);
    await undoSignOff(team, first!);
    await expectRefused(() => undoSignOff(team, first!), 'conflict', /not signed off/);

    const after = await view();
    expect([after.status, after.cluster.version, way(after)]).toEqual(['open', '1.31.1', way(before)]);
    expect(after.hops.map(({ review }) => review)).toEqual(before.hops.map(({ review }) => review));
    expect(after.hops.map((each) => itemsOf(each, 'custom'))).toMatchObject([
      [{ ...work, id: itemId, status: 'blocked' }],
      [],
    ]);
  });

  it('keeps its items when it is undone on a cluster that has gone further', async () => {
    const { cluster, planId, hop } = await newPlan(team, '1.34');
    const { work } = await ownItem(team, await hop('1.32'));
    await signOff(team, planId, '1.32.2');
    await foundOn(team, cluster.id, '1.33.1');
    await undoSignOff(team, { hopId: (await hop('1.32')).id });
    expect((await hop('1.32')).state).toBe('upgraded-outside');
    for (const minor of ['1.32', '1.34']) expect(itemsOf(await hop(minor), 'custom')).toMatchObject([work]);
  });

  it('leaves the version that a snapshot shows when it is undone', async () => {
    const { cluster, planId, view, hop } = await newPlan(team);
    await signOff(team, planId, '1.32.2');
    await foundOn(team, cluster.id, '1.32.1');
    await undoSignOff(team, { hopId: (await hop('1.32')).id });
    expect(await view()).toMatchObject({ cluster: { version: '1.32.1' }, hops: [{ state: 'current' }, {}] });
  });
});

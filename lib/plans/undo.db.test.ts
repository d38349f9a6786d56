import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { getReport } from '@/lib/findings/cluster-report';
import type { TeamScope } from '@/lib/teams/scope';
import type { Receipt } from '@/lib/teams/undo';
import { loadChangelogs } from '@/lib/testing/catalog';
import { freshDatabase } from '@/lib/testing/database';
import {
  expectRefused,
  flowSchema,
  itemsOf,
  loadBuiltIns,
  newCluster,
  newPlan,
  noteId,
  only,
  show,
  signOff,
  teamRows,
} from '@/lib/testing/plans';
import { newMember, newTeam } from '@/lib/testing/teams';
import { dismissFinding } from './clusters';
import { decide, takeBackDismissal, undo } from './decide';
import { addItem, changeItem } from './items';
import { removeTeamStep, saveTeamStep } from './playbooks/commands';
import { listTeamSteps } from './playbooks/queries';

freshDatabase();
let team: TeamScope, mate: TeamScope, entryId: string, other: string;

beforeAll(async () => {
  await loadBuiltIns();
  await loadChangelogs();
  [entryId, other] = [await noteId('1.32.0', 900200), await noteId('1.33.0', 900300)];
});
beforeEach(async () => {
  team = await newTeam();
  mate = await newMember(team);
});

const back = ({ undoId }: Receipt, scope = team) => undo(scope, undoId ?? '');

describe('undoing an answer', () => {
  const stored = () => team.read((tx) => tx.decision.findMany({ omit: { revision: true } }));

  it("gives back a teammate's, with its reason, name, time and distributions, step by step", async () => {
    const { hop } = await newPlan(team);
    await decide(mate, [{ entryId, answer: 'unaffected', reason: 'We never set it.' }]);
    await newCluster(team, { name: 'cloud', distribution: 'eks' });
    const before = await stored();
    const first = await decide(team, [{ entryId, answer: 'affects' }]);
    const second = await decide(team, [{ entryId, answer: null }]);

    await back(second);
    expect(itemsOf(await hop('1.32'), 'entry')).toHaveLength(1);
    await back(first);
    expect(itemsOf(await hop('1.32'), 'entry')).toEqual([]);
    expect(await stored()).toEqual(before);
    expect(before).toMatchObject([{ byId: mate.userId, distributions: ['kubeadm'] }]);
  });

  it('changes nothing the second time', async () => {
    const receipt = await decide(team, [{ entryId, answer: 'affects' }]);
    await back(receipt);
    expect(await stored()).toMatchObject([{ answer: null }]);
    const rows = await teamRows();
    await back(receipt);
    expect(await teamRows()).toEqual(rows);
  });

  it('is refused whole where a teammate has changed one of its entries since', async () => {
    const both = [entryId, other].map((id) => ({ entryId: id, answer: 'affects' as const }));
    const receipt = await decide(team, both);
    await decide(mate, [{ entryId, answer: 'affects', reason: 'The edge nodes.' }]);
    await expectRefused(() => back(receipt), 'conflict');
  });

  it("is only for the one who gave it, and only for their latest, and a script's is not kept", async () => {
    const first = await decide(team, [{ entryId, answer: 'affects' }]);
    const stranger = await newTeam();
    for (const scope of [mate, stranger]) await expectRefused(() => back(first, scope), 'not-found');

    const script = team.throughToken('read-write');
    expect((await decide(script, [{ entryId: other, answer: 'unsure' }])).undoId).toBeNull();
    const { teamId, userId } = team;
    const data = Array.from({ length: 199 }, (_, n) => ({ id: `later-${n}`, teamId, userId, changes: [] }));
    await team.write('work', (tx) => tx.undo.createMany({ data }));
    await decide(team, [{ entryId: other, answer: 'affects' }]);
    expect(await team.read((tx) => tx.undo.count())).toBe(200);
    await expectRefused(() => back(first), 'not-found');
  });

  it('is not offered for the same answer again, which keeps its reason', async () => {
    await decide(mate, [{ entryId, answer: 'affects', reason: 'The edge nodes.' }]);
    const before = await stored();
    expect(await decide(team, [{ entryId, answer: 'affects' }])).toEqual({ undoId: null, revisions: {} });
    expect(await stored()).toEqual(before);
  });
});

describe('undoing a change to an item', () => {
  async function newItem() {
    const { planId, hop } = await newPlan(team);
    const itemId = await addItem(team, {
      hopId: (await hop('1.32')).id,
      title: 'Warn them',
      phase: 'prepare',
    });
    return { planId, itemId, look: async () => only(itemsOf(await hop('1.32'), 'custom')) };
  }

  it('gives back who skipped it, when and why, and leaves what a teammate has set besides', async () => {
    const { itemId, look } = await newItem();
    await changeItem(mate, { itemId, status: 'skipped', reason: 'They know.' });
    const before = await look();
    const receipt = await changeItem(team, { itemId, status: 'open' });
    await changeItem(mate, { itemId, due: '2030-01-01' });
    expect(await back(receipt)).toMatchObject({ revisions: { [itemId]: 5 } });
    expect(await look()).toEqual({ ...before, due: '2030-01-01', revision: 5 });
  });

  it('is refused once a teammate has set the same field, or signed its hop off', async () => {
    const { planId, itemId } = await newItem();
    const assigned = await changeItem(team, { itemId, assigneeId: team.userId });
    const ticked = await changeItem(team, { itemId, status: 'done' });
    await changeItem(mate, { itemId, assigneeId: mate.userId });
    await expectRefused(() => back(assigned), 'conflict');
    await signOff(mate, planId, '1.32.2');
    await expectRefused(() => back(ticked), 'conflict', /signed off/);
  });
});

describe('a second dismissal', () => {
  const finding = async () => only((await getReport(team, 'prod')).findings);

  async function dismissTwice() {
    const { id } = await newCluster(team);
    await show(team, id, [flowSchema('one')]);
    const findingId = (await finding()).id;
    await dismissFinding(mate, { findingId, reason: 'Unused.' });
    await show(team, id, [flowSchema('one'), flowSchema('two')]);
    const before = await finding();
    return { findingId, before, receipt: await dismissFinding(team, { findingId, reason: 'Also unused.' }) };
  }

  it('leaves the first when it is undone', async () => {
    const { before, receipt } = await dismissTwice();
    await back(receipt);
    expect(await finding()).toEqual(before);
    expect(before).toMatchObject({ state: 'open', dismissal: { reason: 'Unused.' } });
  });

  it('leaves the first when it is taken back, and is itself again when that is undone', async () => {
    const { findingId, before } = await dismissTwice();
    const dismissed = await finding();
    const receipt = await takeBackDismissal(mate, { findingId, dismissedAt: dismissed.dismissal!.at });
    expect(await finding()).toEqual(before);
    await back(receipt, mate);
    expect(await finding()).toEqual(dismissed);
  });

  it('is a conflict for whoever saw only the first, and is not undone over a third', async () => {
    const { findingId, before, receipt } = await dismissTwice();
    const seen = { findingId, dismissedAt: before.dismissal!.at };
    await expectRefused(() => dismissFinding(mate, { ...seen, reason: 'Mine.' }), 'conflict', /Also unused/);
    await expectRefused(() => takeBackDismissal(mate, seen), 'conflict');
    await dismissFinding(mate, { findingId, reason: 'Mine.' });
    await expectRefused(() => back(receipt), 'conflict');
  });
});

it("doesn't remove a step that a teammate has reworded since it was shown", async () => {
  const id = await saveTeamStep(team, { title: 'Open a ticket', phase: 'prepare' });
  await saveTeamStep(mate, { id, title: 'Open two tickets', phase: 'prepare' });
  await expectRefused(() => removeTeamStep(team, id, 1), 'conflict');
  await removeTeamStep(team, id, 2);
  expect(await listTeamSteps(team)).toEqual([]);
});

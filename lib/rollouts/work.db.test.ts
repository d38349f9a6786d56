import { beforeEach, describe, expect, it } from 'vitest';
import { readMarks } from '@/lib/discussion/threads';
import { changeCluster } from '@/lib/plans/clusters';
import { cancelPlan } from '@/lib/plans/commands';
import { addComment, deleteComment } from '@/lib/plans/comments';
import { decide, undo } from '@/lib/plans/decide';
import { addItem, changeItem } from '@/lib/plans/items';
import { getPlan } from '@/lib/plans/view/plan';
import { database } from '@/lib/platform/database/client';
import { People } from '@/lib/teams/members';
import type { TeamScope } from '@/lib/teams/scope';
import { loadChangelogs } from '@/lib/testing/catalog';
import { live } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import {
  expectRefused,
  gitRepoUser,
  loadBuiltIns,
  newCluster,
  noteId,
  only,
  show,
} from '@/lib/testing/plans';
import { newFleet, newRollout } from '@/lib/testing/rollouts';
import { newMember, newTeam } from '@/lib/testing/teams';
import { arrangeRollout, planRollout } from './commands';
import { answerLines, dismissLine } from './line-commands';
import { answerOffer, offersOf } from './offers';
import { reviewOf } from './review';
import { addTask, changeTasks, commentOnTask } from './task-commands';
import { commentsOnTask } from './task-details';
import { commentCounts } from './task-threads';

freshDatabase('test');
let team: TeamScope, fleet: Awaited<ReturnType<typeof newFleet>>;
let rollout: Awaited<ReturnType<typeof newRollout>>, rolloutId: string;

beforeEach(async () => {
  await loadChangelogs();
  await loadBuiltIns();
  team = await newTeam();
  fleet = await newFleet(team);
  rollout = await newRollout(team);
  rolloutId = rollout.rolloutId;
});

const SOAK = /^Let it soak/;
const hopOf = async (name: string) => (await getPlan(team, await rollout.planOf(name))).hops[0]!;
const itemOf = async (name: string, title = SOAK) =>
  only((await hopOf(name)).items.filter((item) => title.test(item.title)));

describe('a task', () => {
  it('stands once for all clusters, and says where they differ', async () => {
    expect(await rollout.task(SOAK)).toMatchObject({ total: 4, settled: 0, variants: { length: 1 } });
    const controlPlane = await rollout.task(/^Upgrade the (first )?control.plane (node )?to/);
    expect(controlPlane.variants.map(({ hops }) => hops.length)).toEqual([2, 2]);
    expect(await rollout.task(/package repository/)).toMatchObject({ total: 2 });
  });

  it("keeps each cluster's order of steps", async () => {
    const tasks = await rollout.tasks();
    for (const name of ['dev-1', 'dev-2']) {
      const { id, items } = await hopOf(name);
      const shown = tasks.flatMap(({ variants }) =>
        variants.filter(({ hops }) => hops.some((hop) => hop.id === id)),
      );
      expect(shown.map(({ title }) => title)).toEqual(items.map(({ title }) => title));
    }
  });

  it('is ticked for a cluster, a wave or all, leaves what was skipped, and is undone as one', async () => {
    const taskIds = [(await rollout.task(SOAK)).id];
    await changeTasks(team, { rolloutId, taskIds, clusters: ['prod-2'], status: 'skipped', reason: 'Idle.' });
    await changeTasks(team, { rolloutId, taskIds, waveId: await rollout.waveId('dev'), status: 'done' });
    expect((await rollout.task(SOAK)).settled).toBe(3);
    const { undoId, revisions } = await changeTasks(team, { rolloutId, taskIds, status: 'done' });
    expect(await rollout.task(SOAK)).toMatchObject({ settled: 4, revision: revisions[taskIds[0]!] });
    expect(await itemOf('prod-2')).toMatchObject({ status: 'skipped', reason: 'Idle.' });
    await undo(team, undoId!);
    expect([(await itemOf('prod-1')).status, (await itemOf('dev-1')).status]).toEqual(['open', 'done']);
  });

  it("is refused whole after a teammate's change to one item, and for a cluster that lacks it", async () => {
    const { id, revision } = await rollout.task(SOAK);
    await changeItem(await newMember(team), { itemId: (await itemOf('prod-1')).id, status: 'blocked' });
    const change = { rolloutId, taskIds: [id], status: 'done' as const };
    await expectRefused(() => changeTasks(team, { ...change, revision }), 'conflict');
    await expectRefused(() => changeTasks(team, { ...change, clusters: ['nowhere'] }), 'invalid', /nowhere/);
    const taskIds = [(await rollout.task(/package repository/)).id];
    await expectRefused(
      () => changeTasks(team, { ...change, taskIds, clusters: ['dev-2'] }),
      'not-found',
      /dev-2/,
    );
  });

  it('leaves signed-off hops as they were, and tells an assignee once', async () => {
    await rollout.signOff('dev');
    const [before, member] = [await hopOf('dev-1'), await newMember(team)];
    const taskIds = [(await rollout.task(SOAK)).id];
    await changeTasks(team, { rolloutId, taskIds, assigneeId: member.userId, due: '2030-01-01' });
    expect(await hopOf('dev-1')).toEqual(before);
    expect(await itemOf('prod-2')).toMatchObject({ due: '2030-01-01', assignee: { id: member.userId } });
    const jobs = await database().$queryRaw<
      unknown[]
    >`SELECT FROM graphile_worker.jobs WHERE task_identifier = 'notify'`;
    expect(jobs).toHaveLength(1);
  });

  it('has one comment for many clusters, which each plan shows and later waves read', async () => {
    const taskId = (await rollout.task(SOAK)).id;
    const waveId = await rollout.waveId('dev');
    const id = await commentOnTask(team, { rolloutId, taskId, waveId, body: 'DNS lagged.' });
    await commentOnTask(team, { rolloutId, taskId, body: 'Watch it.' });
    const bodies = async (name: string) => (await itemOf(name)).comments.map(({ body }) => body);
    expect([await bodies('dev-2'), await bodies('prod-1')]).toEqual([
      ['DNS lagged.', 'Watch it.'],
      ['Watch it.'],
    ]);
    const comments = await commentsOnTask(team, rolloutId, taskId);
    expect(comments.map(({ writtenFor }) => writtenFor)).toEqual(['all of dev', 'all clusters']);
    await deleteComment(team, { id });
    expect(await bodies('dev-2')).toEqual(['Watch it.']);
  });

  it('keeps the comments of a cluster that is planned anew, archived or taken out, and of no stranger', async () => {
    const taskId = (await rollout.task(SOAK)).id;
    for (const name of ['dev-1', 'dev-2', 'prod-2'])
      await commentOnTask(team, { rolloutId, taskId, clusters: [name], body: 'Slow.' });
    await cancelPlan(team, { planId: await rollout.planOf('dev-1') });
    await planRollout(team, rolloutId);
    await changeCluster(team, { id: fleet['dev-2']!.id, archived: true });
    await arrangeRollout(team, {
      rolloutId,
      waves: [
        { name: 'dev', clusters: ['dev-1'], soakDays: 0 },
        { name: 'prod', clusters: ['prod-1'], soakDays: 0 },
      ],
    });
    await newCluster(team, { name: 'stranger', version: '1.32.1' });
    const other = await newRollout(team, { waves: [{ name: 'lab', clusters: ['stranger'] }] });
    await commentOnTask(team, { rolloutId: other.rolloutId, taskId, body: 'Elsewhere.' });
    const comments = await commentsOnTask(team, rolloutId, taskId);
    expect(comments.map(({ writtenFor }) => writtenFor)).toEqual(['dev-1', 'dev-2', 'prod-2']);
  });

  it("shows and counts its entry's thread", async () => {
    const entryId = await noteId('1.33.0', 900300);
    await decide(team, [{ entryId, clusterId: null, answer: 'affects' }]);
    await addComment(team, { subject: { entryId }, body: 'We use it.' });
    const [{ id }, now] = [await rollout.task(/Tugboat/), await rollout.view()];
    expect(await commentsOnTask(team, rolloutId, id)).toMatchObject([
      { body: 'We use it.', writtenFor: 'the whole team' },
    ]);
    const tasks = await rollout.tasks();
    expect(await team.read((tx) => commentCounts(tx, now, tasks))).toEqual(new Map([[id, 1]]));
  });
});

it("shows an add-on's comments on the task of its move", async () => {
  const containers = [{ name: 'main', image: 'quay.io/jetstack/cert-manager-controller:v1.16.5' }];
  await show(team, fleet['dev-1']!.id, [
    live('apps/v1', 'Deployment/certs/cert-manager', { spec: { template: { spec: { containers } } } }),
  ]);
  const move = await itemOf('dev-1', /^Upgrade cert-manager 1\.16 to/);
  await addComment(team, { subject: { findingId: move.finding!.id }, body: 'Mind the issuers.' });
  const { id } = await rollout.task(/^Upgrade cert-manager 1\.16 to/);
  expect(await commentsOnTask(team, rolloutId, id)).toMatchObject([{ body: 'Mind the issuers.' }]);
});

describe('what an early wave added', () => {
  it('is offered to the later ones until it is taken or turned down', async () => {
    const offers = async () => {
      const now = await rollout.view();
      return team.read((tx) => offersOf(tx, now));
    };
    const waveId = await rollout.waveId('dev');
    const taken = await addTask(team, {
      rolloutId,
      waveId,
      hop: '1.33',
      phase: 'verify',
      title: 'Ring the bell',
    });
    await addItem(team, { hopId: (await hopOf('dev-1')).id, phase: 'prepare', title: 'Oil the winch' });
    await addItem(team, { hopId: (await hopOf('prod-1')).id, phase: 'prepare', title: 'Tell the harbour' });
    await rollout.signOff('dev');
    const [, declined] = await offers();
    expect(await offers()).toMatchObject([
      { item: { title: 'Ring the bell' }, from: 'dev', to: ['prod'] },
      { item: { title: 'Oil the winch' } },
    ]);
    await answerOffer(team, { rolloutId, taskId: taken, isWanted: true });
    await answerOffer(team, { rolloutId, taskId: declined!.taskId, isWanted: false });
    expect(await offers()).toEqual([]);
    expect([(await rollout.task(/bell/)).total, (await rollout.task(/winch/)).total]).toEqual([4, 1]);
  });
});

describe('a line', () => {
  const review = async () => {
    const now = await rollout.view();
    return team.read(async (tx) => reviewOf(tx, now, {}, await People.of(tx), readMarks));
  };
  const lineOf = async (pattern: RegExp) =>
    only(
      (await review()).filter(({ line }) => pattern.test(line.finding?.summary ?? line.entry?.text ?? '')),
    );
  const answers = async () =>
    Object.fromEntries(
      (await lineOf(/Tugboat/)).parts.flatMap(({ stops, answer }) =>
        stops.map(({ cluster }) => [cluster.name, answer]),
      ),
    );

  it("takes one answer for all, under which a wave's own stands, and becomes one task", async () => {
    const { id, revision } = await lineOf(/Tugboat/);
    const waveId = await rollout.waveId('dev');
    const { revisions } = await answerLines(team, {
      rolloutId,
      lineIds: [id],
      waveId,
      answer: 'unaffected',
      revision,
    });
    await answerLines(team, { rolloutId, lineIds: [id], answer: 'affects', revision: revisions[id] });
    expect(await answers()).toEqual({
      'dev-1': 'unaffected',
      'dev-2': 'unaffected',
      'prod-1': 'affects',
      'prod-2': 'affects',
    });
    const entryId = await noteId('1.33.0', 900300);
    expect((await rollout.tasks()).filter((task) => task.entryId === entryId)).toMatchObject([
      { id, total: 2 },
    ]);
  });

  it("is refused after a teammate's answer, and shows what a signed-off wave answered", async () => {
    const { id, revision } = await lineOf(/Tugboat/);
    const own = { entryId: await noteId('1.33.0', 900300), clusterId: fleet['dev-1']!.id };
    await decide(await newMember(team), [{ ...own, answer: 'affects', reason: 'It broke.' }]);
    await expectRefused(
      () => answerLines(team, { rolloutId, lineIds: [id], answer: 'unaffected', revision }),
      'conflict',
    );
    await rollout.signOff('dev');
    expect((await lineOf(/Tugboat/)).earlier).toEqual([
      { cluster: 'dev-1', answer: 'affects', reason: 'It broke.' },
    ]);
  });

  it('is closed on every cluster by a dismissal of what was shown, and by no answer', async () => {
    const found = async () =>
      only((await review()).filter(({ parts }) => parts.some(({ finding }) => finding?.blocks)));
    const states = async () => (await found()).parts.flatMap(({ finding }) => finding?.state ?? []);
    await show(team, fleet['dev-1']!.id, [gitRepoUser('docs')]);
    const { id: lineId, fingerprint } = await found();
    await show(team, fleet['prod-1']!.id, [gitRepoUser('docs')]);
    await answerLines(team, { rolloutId, lineIds: [lineId], answer: 'unaffected' });
    expect(await states()).toEqual(['open', 'open']);
    await expectRefused(
      () => dismissLine(team, { rolloutId, lineId, reason: 'Retired.', fingerprint }),
      'conflict',
    );
    const { undoId } = await dismissLine(team, { rolloutId, lineId, reason: 'Retired.' });
    expect(await states()).toEqual(['dismissed', 'dismissed']);
    await undo(team, undoId!);
    expect(await states()).toEqual(['open', 'open']);
  });
});

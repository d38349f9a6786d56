import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { updateFor } from '@/lib/activity/live/updates';
import { exportPlan } from '@/lib/exports/formats';
import { version } from '@/lib/kubernetes/version';
import { database } from '@/lib/platform/database/client';
import { linesAmong } from '@/lib/review/folds';
import { TeamScope } from '@/lib/teams/scope';
import { clientOf } from '@/lib/testing/api';
import { storeNotes } from '@/lib/testing/catalog';
import { live } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import {
  apiServer,
  signOff,
  expectRefused,
  itemsOf,
  loadBuiltIns,
  newPlan,
  only,
  show,
} from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { acceptFinding, dismissFinding, restoreFinding } from './clusters';
import { addComment } from './comments';
import { decide, undo } from './decide';
import { changeItem } from './items';
import type { HopView } from './model';
import { statusOf } from './progress';
import { reconcileClusters } from './reconcile/reconcile';
import { signOffHop } from './sign-off';
import { removeSnapshot } from './snapshots';

freshDatabase();
let team: TeamScope;
beforeAll(async () => {
  await loadBuiltIns();
  await storeNotes('cert-manager', [
    ['1.14.0', 'Removed the old anchor.', 'removal'],
    ['1.15.0', 'Rename your flags first.', 'urgent'],
    ['1.16.2', 'Added a bell.'],
    ['1.17.0', 'Keys are now longer.', 'default'],
    ['1.18.0', 'Keys now rotate.', 'default'],
  ]);
});
beforeEach(async () => void (team = await newTeam()));

const NOTES = ['cert-manager-1.15.0-1', 'cert-manager-1.17.0-3'];
const running = (name: string, image: string) =>
  live('apps/v1', `Deployment/addons/${name}`, {
    spec: { template: { spec: { containers: [{ name, image }] } } },
  });
const certManager = (tag: string, name = 'cert-manager') =>
  running(name, `jetstack/cert-manager-controller:v${tag}`);
const autoscaler = (tag: string) => running('autoscaler', `autoscaling/cluster-autoscaler:v${tag}`);
const ingress = running('ingress', 'ingress-nginx/controller:v1.13.0');

async function planWith(objects: object[], name = 'prod', to = '1.33') {
  const plan = await newPlan(team, to, { name });
  const shows = (now: object[], complete = true) => show(team, plan.cluster.id, now, { complete });
  await shows(objects);
  return { ...plan, shows, item: async (minor = '1.32') => only(itemsOf(await plan.hop(minor), 'finding')) };
}
const addonLines = ({ lines }: HopView) =>
  linesAmong(lines).filter(([{ finding }]) => finding?.type === 'addon');
const openOf = (hop: HopView) => addonLines(hop).filter((rows) => rows.some(({ decided }) => !decided));

describe("a move's item", () => {
  it('stands on its side of the control plane, and a hop is signed off by doing the steps', async () => {
    const plan = await planWith([certManager('1.14.5'), autoscaler('1.31.1')]);
    const hop = await plan.hop('1.32');
    expect(
      hop.items
        .filter(({ finding, pointOfNoReturn }) => finding ?? pointOfNoReturn)
        .map(({ title }) => title),
    ).toEqual([
      'Upgrade cert-manager 1.14 to 1.17, by way of 1.15 and 1.16',
      expect.stringContaining('control-plane node'),
      'Upgrade Cluster Autoscaler 1.31 to 1.32',
    ]);
    expect([hop.blockers, (await plan.item('1.33')).phase]).toEqual([1, 'upgrade']);

    await decide(
      team,
      hop.lines.flatMap(({ entry }) => (entry ? { entryId: entry.id, answer: 'unaffected' as const } : [])),
    );
    const withNoReason = () => signOffHop(team, { hopId: hop.id, reached: version('1.32') });
    await expectRefused(withNoReason, 'invalid', /1 open blocker/);
    for (const { id } of hop.items) await changeItem(team, { itemId: id, status: 'done' });
    await withNoReason();
    expect((await plan.hop('1.32')).signOff?.despite).toBeNull();
  });

  it('is ticked with the evidence, until that is removed or contradicted', async () => {
    const plan = await planWith([certManager('1.14.5')]);
    const { id } = await plan.shows([certManager('1.17.2')]);
    expect(await plan.item()).toMatchObject({
      resolution: 'fixed',
      finding: {
        key: 'addon/cert-manager/kubernetes',
        evidence: [{ detail: expect.stringContaining('1.17.2') }],
      },
    });
    await removeSnapshot(team, plan.cluster.id, id);
    expect(statusOf(await plan.item())).toBe('open');
    await plan.shows([certManager('1.17.2')]);
    await plan.shows([certManager('1.14.5')]);
    expect(statusOf(await plan.item())).toBe('open');
  });

  it('waits for every instance, for a complete listing, and while it is blocked', async () => {
    const plan = await planWith([certManager('1.14.5'), certManager('1.14.5', 'second')]);
    await plan.shows([certManager('1.17.2'), certManager('1.14.5', 'second')]);
    expect(statusOf(await plan.item())).toBe('open');
    const both = [certManager('1.17.2'), certManager('1.17.2', 'second')];
    await plan.shows(both, false);
    expect(statusOf(await plan.item())).toBe('open');
    await changeItem(team, { itemId: (await plan.item()).id, status: 'blocked' });
    await plan.shows(both);
    expect(statusOf(await plan.item())).toBe('blocked');
    await changeItem(team, { itemId: (await plan.item()).id, status: 'open' });
    await plan.shows(both);
    expect(statusOf(await plan.item())).toBe('done');
  });

  it('is ticked alone where later moves remain', async () => {
    const plan = await planWith([autoscaler('1.31.1')]);
    const later = await plan.item('1.33');
    await plan.shows([autoscaler('1.32.0')]);
    expect([await plan.item(), await plan.item('1.33')]).toMatchObject([
      { resolution: 'fixed' },
      { id: later.id, resolution: null },
    ]);
  });

  it('follows a new target, and loses a tick that was for a lower version', async () => {
    const plan = await planWith([certManager('1.14.5')], 'prod', '1.32');
    const { id } = await plan.item();
    await changeItem(team, { itemId: id, status: 'done', assigneeId: team.userId });
    const api = await clientOf(team);
    await api(`PATCH /plans/${plan.planId}`, { to: '1.33' });
    expect(await plan.item()).toMatchObject({
      id,
      status: 'open',
      title: expect.stringContaining('1.14 to 1.17'),
      assignee: { id: team.userId },
    });
    await changeItem(team, { itemId: id, status: 'done' });
    await api(`PATCH /plans/${plan.planId}`, { to: '1.32' });
    expect(await plan.item()).toMatchObject({ id, status: 'done' });
  });

  it('stays after the control plane once that has moved, and is carried if the hop is signed off without it', async () => {
    const plan = await planWith([autoscaler('1.31.1')]);
    const { id } = await plan.item();
    await plan.shows([autoscaler('1.31.1'), apiServer('', '1.32.2')]);
    expect(await plan.item()).toMatchObject({ id, phase: 'upgrade', resolution: null });
    await changeItem(team, { itemId: id, assigneeId: team.userId });
    await signOff(team, plan.planId, '1.32.2');
    expect(itemsOf(await plan.hop('1.33'), 'finding')).toMatchObject([
      { title: 'Upgrade Cluster Autoscaler 1.31 to 1.33' },
    ]);
    expect((await plan.item('1.33')).assignee?.id).toBe(team.userId);
  });

  it('takes its work along when a partial upgrade shifts it to another hop', async () => {
    const plan = await planWith([certManager('1.14.5')]);
    const { id: itemId, originId } = await plan.item();
    await changeItem(team, { itemId, assigneeId: team.userId });
    await addComment(team, { subject: { itemId }, body: 'Halfway.' });
    const { id } = await plan.shows([certManager('1.15.3')]);
    const work = {
      originId,
      resolution: null,
      assignee: { id: team.userId },
      comments: [{ body: 'Halfway.' }],
    };
    expect(await plan.item('1.33')).toMatchObject({
      ...work,
      title: expect.stringContaining('1.15 to 1.17'),
    });
    await removeSnapshot(team, plan.cluster.id, id);
    expect(await plan.item()).toMatchObject({ ...work, title: expect.stringContaining('1.14 to 1.17') });
    const again = await team.write('work', (tx) => reconcileClusters(tx, team.teamId, [plan.cluster.id]));
    expect(again.changed).toBe(false);
  });

  it('is not left as made by a rollback, and is carried after one', async () => {
    const plan = await planWith([certManager('1.14.5')]);
    await changeItem(team, { itemId: (await plan.item()).id, assigneeId: team.userId });
    for (const tag of ['1.15.3', '1.17.2', '1.14.5']) await plan.shows([certManager(tag)]);
    expect(itemsOf(await plan.hop('1.33'), 'finding')).toEqual([]);
    await signOff(team, plan.planId, '1.32.2');
    expect(await plan.item('1.33')).toMatchObject({
      status: 'open',
      title: expect.stringContaining('1.14 to 1.17'),
    });
  });

  it('is not ticked by a tag that hides the version, which fixes no finding either', async () => {
    const plan = await planWith([certManager('1.14.5')]);
    expect((await plan.shows([certManager('latest')])).fixed).toEqual([]);
  });
});

describe("a move's line", () => {
  it('is one, with the notes between its versions and in place of the end of life', async () => {
    const plan = await planWith([certManager('1.14.5')]);
    const { json } = await (await clientOf(team))(`GET /plans/${plan.planId}/review`);
    const [hop] = json.hops;
    expect(hop.lines.filter((line: { finding: unknown }) => line.finding)).toMatchObject([
      {
        title: 'cert-manager 1.14 to 1.17',
        decided: false,
        entry: { id: NOTES[0] },
        entries: NOTES.map((id) => ({ id })),
      },
    ]);
    expect(hop.total).toBe(hop.lines.length);
    expect(hop.leftOut).toContainEqual(expect.objectContaining({ leftOut: 'moved-off' }));
  });

  it('stands for the warning that containerd 1 is ending, unless the team says that it is affected', async () => {
    const nodeInfo = { kubeletVersion: 'v1.34.1', containerRuntimeVersion: 'containerd://1.7.28' };
    const linesTo = async (to: string, name: string) => {
      const plan = await newPlan(team, to, { name, version: '1.34.1' });
      await show(team, plan.cluster.id, [live('v1', 'Node/a', { status: { nodeInfo } })]);
      return async () =>
        (await plan.view()).hops
          .flatMap(({ lines }) => lines.flatMap(({ finding }) => finding?.key ?? []))
          .filter((key) => key.includes('containerd') && !key.endsWith('end-of-life'));
    };
    const [moving, staying] = [await linesTo('1.36', 'moving'), await linesTo('1.35', 'staying')];
    expect(await moving()).toEqual(['addon/containerd/kubernetes']);
    expect(await staying()).toEqual(['hazard/containerd-1']);

    await decide(team, [{ entryId: 'hazard-containerd-1', answer: 'affects' }]);
    expect(await moving()).toEqual(['hazard/containerd-1', 'addon/containerd/kubernetes']);
    await decide(team, [{ entryId: 'hazard-containerd-1', answer: 'unaffected' }]);
    expect(await moving()).toEqual(['addon/containerd/kubernetes']);
  });

  it('gains a routine note that affects the team, with an item that outlasts the move', async () => {
    const plan = await planWith([certManager('1.14.5')]);
    await decide(team, [{ entryId: 'cert-manager-1.16.2-2', answer: 'affects' }]);
    expect(only(addonLines(await plan.hop('1.32')))).toHaveLength(4);
    await plan.shows([certManager('1.17.2')]);
    expect(only(itemsOf(await plan.hop('1.32'), 'entry')).entry?.id).toBe('cert-manager-1.16.2-2');
  });
});

describe('an answer', () => {
  it('holds for twins, also for those added later, and for no other team', async () => {
    const stack = [certManager('1.14.5'), ingress];
    const [first, twin] = [await planWith(stack), await planWith([certManager('1.14.7'), ingress], 'twin')];
    expect(openOf(await twin.hop('1.32'))).toHaveLength(2);
    for (const [{ finding }] of openOf(await first.hop('1.32')))
      await acceptFinding(team, { findingId: finding!.id, accepted: true });
    for (const plan of [first, twin, await planWith(stack, 'late')])
      expect(openOf(await plan.hop('1.32'))).toEqual([]);
    expect(itemsOf(await twin.hop('1.32'), 'entry')).toEqual([]);
    team = await newTeam();
    expect(openOf(await (await planWith(stack)).hop('1.32'))).toHaveLength(2);
  });

  it('by the API gives a note its own item, and leaves a whole line to its move', async () => {
    const [first, twin] = [
      await planWith([certManager('1.14.5')]),
      await planWith([certManager('1.14.7')], 'twin'),
    ];
    const api = await clientOf(team);
    const affects = (id = '') => api(`PUT /entries/${id}/decision`, { decision: 'affects' });
    const noteItems = async (plan = twin) => itemsOf(await plan.hop('1.32'), 'entry');
    await affects(NOTES[0]);
    expect(await noteItems()).toMatchObject([{ entry: { id: NOTES[0] } }]);
    await affects(NOTES[1]);
    expect([await noteItems(), openOf(await twin.hop('1.32'))]).toEqual([[], []]);

    await api('PATCH /decisions', { decisions: NOTES.map((entryId) => ({ entryId, decision: null })) });
    await affects(NOTES[0]);
    await changeItem(team, { itemId: only(await noteItems(first)).id, assigneeId: team.userId });
    await affects(NOTES[1]);
    expect(await noteItems(first)).toMatchObject([
      { entry: { id: NOTES[0] }, assignee: { id: team.userId } },
    ]);
  });

  it('dismisses the same move everywhere, and no other', async () => {
    const [first, twin] = [
      await planWith([certManager('1.14.5')]),
      await planWith([certManager('1.14.7')], 'twin'),
    ];
    const findingId = (await first.item()).finding!.id;
    const { undoId } = await dismissFinding(team, { findingId, reason: 'It is being replaced.' });
    const dismissed = {
      resolution: 'dismissed',
      finding: { dismissal: { reason: 'It is being replaced.' } },
    };
    expect(await twin.item()).toMatchObject(dismissed);
    expect(addonLines(await (await planWith([certManager('1.14.5')], 'late')).hop('1.32'))).toContainEqual([
      expect.objectContaining({ finding: expect.objectContaining({ state: 'dismissed' }) }),
    ]);
    await undo(team, undoId!);
    expect((await twin.item()).resolution).toBeNull();

    await dismissFinding(team, { findingId, reason: 'It is being replaced.' });
    await first.shows([certManager('1.13.6')]);
    expect([(await first.item()).resolution, (await twin.item()).resolution]).toEqual([null, 'dismissed']);
    await restoreFinding(team, (await twin.item()).finding!.id);
    expect((await twin.item()).resolution).toBeNull();
  });

  it('that was given for one cluster and its objects stands for a warning, and not for a blocker', async () => {
    const plan = await planWith([certManager('1.14.5'), autoscaler('1.31.1')], 'prod', '1.32');
    for (const { finding } of itemsOf(await plan.hop('1.32'), 'finding'))
      await dismissFinding(team, { findingId: finding!.id, reason: 'Known.' });
    await database().dismissal.updateMany({ where: { teamId: team.teamId }, data: { sharedKey: null } });
    await plan.shows([certManager('1.14.5'), autoscaler('1.31.1')]);
    expect(itemsOf(await plan.hop('1.32'), 'finding').map(({ resolution }) => resolution)).toEqual([
      'dismissed',
      null,
    ]);
  });
});

it("shares an add-on's comments among clusters and versions, and exports them", async () => {
  const [first, other] = [
    await planWith([certManager('1.14.5')]),
    await planWith([certManager('1.13.6')], 'other'),
  ];
  await addComment(team, {
    subject: { findingId: (await first.item()).finding!.id },
    body: 'Mind the webhook.',
  });
  expect((await other.item()).addonComments).toMatchObject([{ body: 'Mind the webhook.' }]);
  const markdown = await (await exportPlan(team, other.planId, 'md', 'http://localhost')).text();
  for (const part of [
    'Upgrade cert-manager 1.13 to 1.17',
    'Mind the webhook.',
    'Rename your flags',
    'cert-manager/website',
  ])
    expect(markdown).toContain(part);
});

it("lists no step of an add-on's earlier path as lapsed, unless someone dismissed it", async () => {
  const plan = await planWith([autoscaler('1.31.1')], 'prod', '1.34');
  const api = await clientOf(team);
  await dismissFinding(team, { findingId: (await plan.item('1.34')).finding!.id, reason: 'Gone by then.' });
  await api(`PATCH /plans/${plan.planId}`, { to: '1.32' });
  expect((await api('GET /clusters/prod/findings')).json.lapsed).toMatchObject([{ hop: '1.34' }]);
});

it("tells open plans of a comment on an add-on: its own cluster's by rows, and a twin's by a redraw", async () => {
  const [first, twin] = [
    await planWith([autoscaler('1.31.1')]),
    await planWith([autoscaler('1.31.1')], 'twin'),
  ];
  const since = (await TeamScope.open(team.userId, team.slug))!.lastEventId;
  await addComment(team, {
    subject: { findingId: (await first.item()).finding!.id },
    body: 'Mind the flags.',
  });
  const told = ({ planId, cluster }: typeof first) =>
    updateFor(team, { watch: { on: 'plan', planId, clusterId: cluster.id }, since });
  expect((await told(first)).rows).toHaveProperty((await first.item('1.33')).finding!.id);
  expect((await told(twin)).redraw).toBeDefined();
});

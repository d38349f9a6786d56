import { beforeAll, describe, expect, it } from 'vitest';
import { database } from '@/lib/platform/database/client';
import { DAY_MS } from '@/lib/platform/dates';
import { loadChangelogs } from '@/lib/testing/catalog';
import { freshDatabase } from '@/lib/testing/database';
import { newDestination, waitingJobs } from '@/lib/testing/destinations';
import {
  apiServer,
  flowSchema,
  gitRepoUser,
  loadBuiltIns,
  newCluster,
  newPlan,
  only,
  show,
  signOff,
} from '@/lib/testing/plans';
import { newFleet, newRollout } from '@/lib/testing/rollouts';
import { newTeam } from '@/lib/testing/teams';
import { notePush } from '@/lib/inventory/collectors';
import { version } from '@/lib/kubernetes/version';
import { changeCluster } from '@/lib/plans/clusters';
import { cancelPlan, createPlan } from '@/lib/plans/commands';
import { changeDestination } from './commands';

freshDatabase();
beforeAll(loadBuiltIns);

async function listening(event: string) {
  const team = await newTeam();
  return { team, ...(await newDestination(team, { events: [event] })) };
}

describe('a blocker', () => {
  it('is told once, in one summary with the rest of a first upload', async () => {
    const team = await newTeam();
    const { news } = await newDestination(team);
    const { id } = await newCluster(team);
    expect(await news()).toEqual([]);

    await show(team, id, [flowSchema('a'), gitRepoUser('docs')]);
    expect(await news()).toMatchObject([
      {
        type: 'finding.blocker',
        title: 'The first check of prod found 2 blockers',
        clusters: ['prod'],
        url: `http://127.0.0.1:3000/teams/${team.slug}/clusters/prod`,
        items: [
          { text: expect.stringMatching(/ Seen in `FlowSchema\/a`. Before 1.32: \w/) },
          { text: expect.stringMatching(/ Before 1.33: /) },
        ],
      },
    ]);
    await show(team, id, [flowSchema('a'), gitRepoUser('docs')]);
    expect(await news()).toEqual([]);
    await show(team, id, [apiServer('KMSv2=true')]);
    expect(await news()).toMatchObject([{ title: '1 new blocker on prod' }]);
  });

  it("is queued for in the upload's own transaction, only where someone listens", async () => {
    const team = await newTeam();
    const { id } = await newCluster(team);
    await show(team, id, [flowSchema('a')]);
    expect(await waitingJobs('announce', team.teamId)).toEqual([]);
    const { news } = await newDestination(team);
    expect(await news()).toEqual([]);
    await database().$executeRaw`DELETE FROM graphile_worker._private_jobs`;
    await show(team, id, [gitRepoUser('docs')]);
    expect(await waitingJobs('announce', team.teamId)).toHaveLength(1);
  });

  it('is one message for all the clusters that have it, and goes to no other team', async () => {
    const [{ team, news }, other] = [await listening('finding.blocker'), await listening('finding.blocker')];
    const names = ['a', 'b', 'c', 'd', 'e'];
    for (const name of names) await show(team, (await newCluster(team, { name })).id, [flowSchema('a')]);
    expect(await news()).toMatchObject([
      { clusters: names, items: [{ text: expect.stringContaining('On a, b, c and 2 more, as on') }] },
    ]);
    expect(await other.news()).toEqual([]);
  });

  it('is not told if it is mended first, and is told again if it comes back', async () => {
    const { team, news } = await listening('finding.blocker');
    const { id } = await newCluster(team);
    const counts = [];
    await show(team, id, [flowSchema('a')]);
    for (const applied of ['v1', 'v1beta3', 'v1', 'v1beta3'] as const) {
      await show(team, id, [flowSchema('a', applied)]);
      counts.push((await news()).length);
    }
    expect(counts).toEqual([0, 1, 0, 1]);
  });

  it("is no news when a plan's target has hidden it for a while", async () => {
    const { team, news } = await listening('finding.blocker');
    const { id } = await newCluster(team);
    await show(team, id, [gitRepoUser('docs')]);
    expect(await news()).toHaveLength(1);
    const planId = await createPlan(team, { clusterId: id, to: version('1.32') });
    expect(await news()).toEqual([]);
    await cancelPlan(team, { planId });
    expect(await news()).toEqual([]);
  });

  it('is not told of an archived cluster, nor again when that is brought back', async () => {
    const { team, news } = await listening('finding.blocker');
    const [told, untold] = [await newCluster(team), await newCluster(team, { name: 'lab' })];
    await show(team, told.id, [flowSchema('a')]);
    expect(await news()).toHaveLength(1);
    await show(team, untold.id, [flowSchema('a')]);
    for (const { id } of [told, untold]) await changeCluster(team, { id, archived: true });
    expect(await news()).toEqual([]);
    for (const { id } of [told, untold]) await changeCluster(team, { id, archived: false });
    expect(await news()).toMatchObject([{ clusters: ['lab'] }]);
  });

  it('waits for half an hour after ten messages, and then goes with all that has gathered', async () => {
    const { team, news } = await listening('finding.blocker');
    const counts = [];
    for (let at = 0; at < 12; at++) {
      await show(team, (await newCluster(team, { name: `c${at}` })).id, [flowSchema('a')]);
      counts.push((await news()).length);
    }
    expect(counts.join('')).toBe('111111111100');
    expect(await news(new Date(Date.now() + 29 * 60_000))).toEqual([]);
    expect(await news(new Date(Date.now() + 31 * 60_000))).toMatchObject([{ clusters: ['c10', 'c11'] }]);
  });

  it('is told after a pause only if it is still true', async () => {
    const { team, id, news } = await listening('finding.blocker');
    const cluster = await newCluster(team);
    await show(team, cluster.id, [flowSchema('a'), gitRepoUser('docs')]);
    expect(only(await news()).items).toHaveLength(2);
    await changeDestination(team, id, { paused: true });
    await show(team, cluster.id, [flowSchema('a', 'v1')]);
    expect(await news()).toEqual([]);
    await changeDestination(team, id, { paused: false });
    expect(only(await news()).items).toMatchObject([{ text: expect.stringContaining('gitRepo') }]);
  });
});

it('tells of a new advisory in one message, and not of those that a cluster comes with', async () => {
  const { team, news } = await listening('advisory.exposed');
  const fleet = { a: '1.32.1', b: '1.33.0', patched: '1.33.1' };
  for (const [name, version] of Object.entries(fleet)) await newCluster(team, { name, version });
  expect(await news()).toEqual([]);
  await newCluster(team, { name: 'cloud', version: '1.32.1', distribution: 'eks' });

  await loadChangelogs();
  const { title, clusters, items } = only(await news());
  expect([title, clusters]).toEqual([
    'CVE-2099-0001 touches a and b, and may touch 1 more',
    ['a', 'b', 'cloud'],
  ]);
  expect(only(items).text).toMatch(/Exposed: a and b. May be exposed: cloud. Fixed in 1.32.2 and 1.33.1.$/);
  expect(await news()).toEqual([]);
});

it('tells of the end of support 90, 30 and 7 days before, once each', async () => {
  const { team, news } = await listening('support.ending');
  for (const name of ['a', 'b']) await newCluster(team, { name, version: '1.33.1' });
  const { endsOn } = await database().supportWindow.findFirstOrThrow({
    where: { calendar: 'upstream', minor: '1.33' },
  });
  const titles = [];
  for (const days of [91, 90, 89, 31, 30, 8, 5, 0, -1])
    titles.push(...(await news(new Date(endsOn!.getTime() - days * DAY_MS))).map(({ title }) => title));
  expect(titles).toEqual([90, 30, 5].map((days) => `Support ends in ${days} days for a and b`));
});

it("tells of each wave when its turn comes, and of a wave's sign-offs as one", async () => {
  const team = await newTeam();
  const { news } = await newDestination(team, { events: ['wave.ready', 'hop.signed_off'] });
  await newFleet(team);
  const rollout = await newRollout(team);
  expect(await news()).toMatchObject([
    { title: 'Spring: the wave dev is ready', clusters: ['dev-1', 'dev-2'] },
  ]);
  await rollout.signOff('dev');
  expect((await news()).sort((a, b) => a.type.localeCompare(b.type))).toMatchObject([
    { type: 'hop.signed_off', clusters: ['dev-1', 'dev-2'] },
    { type: 'wave.ready', title: 'Spring: the wave prod is ready' },
  ]);
  expect(await news()).toEqual([]);
});

it('says who signed off, with what left open and why', async () => {
  const { team, news } = await listening('hop.signed_off');
  const { planId } = await newPlan(team);
  await signOff(team, planId, '1.32.2');
  expect(only(only(await news()).items).text).toMatch(
    /^Test Owner signed off prod at 1.32.2, with \d+ .*\. “The window was closing.”$/,
  );
});

it('tells of a quiet collector once', async () => {
  const { team, news } = await listening('collector.quiet');
  const { id: clusterId } = await newCluster(team);
  await team.write('work', (tx) => notePush(tx, team, { clusterId, at: new Date(), everyMinutes: 360 }));
  const later = new Date(Date.now() + 20 * DAY_MS);
  expect([await news(), await news(later), await news(later)]).toMatchObject([
    [],
    [{ title: 'The collector of prod went quiet' }],
    [],
  ]);
});

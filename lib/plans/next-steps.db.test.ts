import { beforeAll, expect, it } from 'vitest';
import { getReport } from '@/lib/findings/cluster-report';
import { groupOf } from '@/lib/findings/groups';
import { clusterChangeSchema } from '@/lib/inventory/schema';
import { freshDatabase } from '@/lib/testing/database';
import { apiServer, gitRepoUser, hintedService, loadBuiltIns, newCluster, show } from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { changeCluster } from './clusters';
import { nextSteps } from './next-steps';

freshDatabase();
beforeAll(loadBuiltIns);

it("leads with the nearest hop's blockers, and ends with the plan", async () => {
  const team = await newTeam();
  const { id, name } = await newCluster(team);
  const steps = async () => nextSteps(await getReport(team, name), undefined);
  expect(await steps()).toEqual([]);

  await show(team, id, [gitRepoUser('site'), hintedService('web')]);
  expect((await steps())[0]).toMatchObject({ action: 'Replace the `gitRepo` volumes of 1 workload' });

  await show(team, id, [apiServer('KMSv2=true,PodHostIPs=true')]);
  expect(await steps()).toMatchObject([
    { at: 'blockers', action: 'Fix the 2 blockers before 1.32', why: expect.stringContaining('1 more') },
    {},
    { at: 'plan' },
  ]);
  const { findings } = await getReport(team, name);
  const groups = (to: string) =>
    findings.filter(({ type }) => type === 'hazard').map((finding) => [finding.name, groupOf(finding, to)]);
  expect(Object.fromEntries(groups('1.33'))).toMatchObject({
    'git-repo-off': 'blockers',
    'topology-mode-annotation': 'warnings',
  });
  expect(Object.fromEntries(groups('1.32'))).toMatchObject({ 'git-repo-off': 'later' });
});

it('asks first for a new snapshot once the cluster has been upgraded', async () => {
  const team = await newTeam();
  const { id, name } = await newCluster(team);
  await show(team, id, [gitRepoUser('site')]);
  const { revision } = (await getReport(team, name)).cluster;
  await changeCluster(team, clusterChangeSchema.parse({ id, revision, version: '1.32.1' }));
  expect(nextSteps(await getReport(team, name), undefined)).toMatchObject([
    { at: 'snapshot' },
    { at: 'blockers' },
    { at: 'plan' },
  ]);
});

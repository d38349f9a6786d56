import { beforeAll, expect, it } from 'vitest';
import { getReport } from '@/lib/findings/cluster-report';
import { DAY_MS } from '@/lib/platform/dates';
import { read } from '@/lib/testing/clusters/inputs';
import { freshDatabase } from '@/lib/testing/database';
import { ACCOUNT, flowSchemaCalls } from '@/lib/testing/insights';
import { itemsOf, loadBuiltIns, newPlan, teamRows } from '@/lib/testing/plans';
import { newTeam } from '@/lib/testing/teams';
import { takeSnapshot } from './snapshots';

freshDatabase();
beforeAll(loadBuiltIns);

const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();

it('makes an item of a caller that EKS names, says when that is stale, and ticks it on a later pass', async () => {
  const team = await newTeam();
  const plan = await newPlan(team, '1.32', { distribution: 'eks' });
  const upload = (callers: Record<string, string>, age: number) =>
    takeSnapshot(team, plan.cluster.id, read(flowSchemaCalls(callers, { lastRefreshTime: daysAgo(age) })));
  const items = async () => itemsOf(await plan.hop('1.32'), 'finding');

  await upload({ argocd: daysAgo(41) }, 40);
  expect(await items()).toMatchObject([{ status: 'open', title: expect.stringContaining('FlowSchema') }]);
  expect((await getReport(team, 'prod')).coverage).toMatchObject({
    verdict: 'blocked',
    notChecked: expect.arrayContaining([{ area: 'EKS insights', reason: expect.stringContaining('Stale') }]),
  });

  await upload({}, 1);
  expect(await items()).toMatchObject([{ resolution: 'fixed' }]);
  await upload({ argocd: daysAgo(41) }, 40);
  expect((await getReport(team, 'prod')).coverage).toMatchObject({ verdict: 'attention' });
  expect((await teamRows()).join()).not.toContain(ACCOUNT);
});

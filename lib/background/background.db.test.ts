import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { beforeAll, expect, it } from 'vitest';
import { version } from '@/lib/kubernetes/version';
import { getPlan } from '@/lib/plans/view/plan';
import { database } from '@/lib/platform/database/client';
import { Refusal } from '@/lib/platform/errors';
import { explain } from '@/lib/platform/explain';
import { freshDatabase } from '@/lib/testing/database';
import { expectRefused, loadBuiltIns, newCluster, only } from '@/lib/testing/plans';
import { newMember, newTeam } from '@/lib/testing/teams';
import { inBackground } from './background';
import { startBackground } from './start';

freshDatabase();
beforeAll(async () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'pilotage-thread-'));
  symlinkSync(path.resolve('node_modules'), path.join(folder, 'node_modules'));
  const outfile = path.join(folder, 'thread.mjs');
  await build({
    entryPoints: ['lib/background/thread.ts'],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  await loadBuiltIns();
  const stop = startBackground(outfile);
  return () => stop().finally(() => rmSync(folder, { recursive: true }));
});

const to = version('1.33');

it("does a task as the person who asked, and hands back the task's result", async () => {
  const member = await newMember(await newTeam());
  const { id } = await newCluster(member);
  const { created } = await inBackground('planClusters', member, { clusterIds: [id], to });
  const { planId } = only(created);
  expect((await getPlan(member, planId)).hops.map((hop) => hop.to)).toEqual(['1.32', '1.33']);
  expect(await database().plan.findUnique({ where: { id: planId } })).toMatchObject({
    createdById: member.userId,
  });
});

it('keeps the names and types of files, both ways', async () => {
  const team = await newTeam();
  await newCluster(team, { name: 'prod-eu' });
  const file = await inBackground('exportFleet', team, 'csv', 'https://pilotage.test');
  expect([file.name, file.type]).toEqual([
    expect.stringMatching(/^fleet-.*\.csv$/),
    'text/csv; charset=utf-8',
  ]);
  expect(await file.text()).toContain('prod-eu');
  expect(await inBackground('uploadChangelogs', [new File(['nothing'], 'notes.md')])).toMatchObject([
    { name: 'notes.md', result: 'failed' },
  ]);
});

it('gives nobody more than they had, and nothing to someone who has left', async () => {
  const owner = await newTeam();
  const input = { clusterIds: [(await newCluster(owner)).id], to };
  const member = await newMember(owner);
  await database().member.updateMany({ where: { userId: member.userId }, data: { removedAt: new Date() } });
  for (const [scope, code] of [
    [owner.throughToken('read-only'), 'forbidden'],
    [await newMember(owner, 'viewer'), 'forbidden'],
    [member, 'not-found'],
    [await newTeam('Other'), 'not-found'],
  ] as const) {
    await expectRefused(() => inBackground('planClusters', scope, input), code);
    await expect(inBackground('planClusters', scope, input)).rejects.toBeInstanceOf(Refusal);
  }
});

it('reports an unexpected error under one reference, and goes on', async () => {
  const team = await newTeam();
  const error = await inBackground('planClusters', team, null as never).catch((each: unknown) => each);
  expect(explain(error)).toEqual({ code: 'unexpected', message: (error as Error).message });
  const { id } = await newCluster(team);
  const { created } = await inBackground('planClusters', team, { clusterIds: [id], to });
  expect(created).toHaveLength(1);
});

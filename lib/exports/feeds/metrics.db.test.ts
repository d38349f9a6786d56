import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { notePush } from '@/lib/inventory/collectors';
import { getFleet } from '@/lib/plans/fleet';
import { database } from '@/lib/platform/database/client';
import { DAY_MS } from '@/lib/platform/dates';
import type { TeamScope } from '@/lib/teams/scope';
import { clientOf } from '@/lib/testing/api';
import { loadChangelogs } from '@/lib/testing/catalog';
import { freshDatabase } from '@/lib/testing/database';
import { folderWith } from '@/lib/testing/folders';
import { flowSchema, loadBuiltIns, newCluster, show, teamRows } from '@/lib/testing/plans';
import { findProgram, hasProgram } from '@/lib/testing/programs';
import { newTeam } from '@/lib/testing/teams';
import { exportMetrics } from './metrics';

freshDatabase();

let team: TeamScope;
beforeAll(async () => {
  await loadBuiltIns();
  team = await newTeam();
  await show(team, (await newCluster(team)).id, [flowSchema('batch')]);
  await newCluster(team, { name: 'unseen', distribution: 'eks' });
  await newCluster(team, { name: 'a "b" \\ c}\n# é', environment: 'say "hi"' });
  await newCluster(await newTeam(), { name: 'theirs' });
}, 60_000);

const scraped = async () => (await exportMetrics(team)).text();

async function gaugesOf(cluster: string) {
  const samples = (await scraped()).matchAll(
    RegExp(`^pilotage_cluster_(\\w+){cluster="${cluster}"(.*)} (.+)`, 'gm'),
  );
  return Object.fromEntries([...samples].map(([, name, labels, value]) => [name! + labels, Number(value)]));
}

it("has the numbers of the fleet's page", async () => {
  const { health, advisories, support } = (await getFleet(team, { q: 'prod' })).rows[0]!;
  expect(health).toMatchObject({ blockers: 1 });
  expect(await gaugesOf('prod')).toMatchObject({
    blockers: 1,
    unconfirmed_blockers: 0,
    'verdict,verdict="blocked"': 1,
    'verdict,verdict="clear"': 0,
    snapshot_stale: 0,
    advisories: advisories.count,
    support_end_timestamp_seconds: (Date.parse(support!.endsOn!) + DAY_MS) / 1000,
  });
  expect(await scraped()).toContain('\npilotage_clusters 3\n');
  expect(await gaugesOf('theirs')).toEqual({});
});

it('gives a cluster with no snapshot no count of blockers, and no age', async () => {
  const gauges = await gaugesOf('unseen');
  expect(gauges).toMatchObject({ 'verdict,verdict="unchecked"': 1, 'verdict,verdict="clear"': 0 });
  expect(Object.keys(gauges).filter((name) => /blockers|snapshot|collector/.test(name))).toEqual([]);
});

it('ages a snapshot', async () => {
  await database().inventory.updateMany({ data: { takenAt: new Date(Date.now() - 40 * DAY_MS) } });
  const { snapshot_age_seconds: age, snapshot_stale: stale } = await gaugesOf('prod');
  expect([Math.round((age! * 1000) / DAY_MS), stale]).toEqual([40, 1]);
});

it('says when a collector has gone quiet', async () => {
  const clusterId = (await getFleet(team, { q: 'prod' })).rows[0]!.cluster.id;
  for (const [daysAgo, isQuiet] of [
    [9, 1],
    [0, 0],
  ] as const) {
    const at = new Date(Date.now() - daysAgo * DAY_MS);
    await team.write('work', (tx) => notePush(tx, team, { clusterId, at, everyMinutes: 360 }));
    expect((await gaugesOf('prod')).collector_quiet).toBe(isQuiet);
  }
});

it('calls notes stale that end on an old release, though they were just synced', async () => {
  await loadChangelogs();
  for (const [daysAgo, isStale] of [
    [10, 0],
    [100, 1],
  ] as const) {
    await database().release.updateMany({ data: { date: new Date(Date.now() - daysAgo * DAY_MS) } });
    await database().syncState.updateMany({ data: { currentAt: new Date() } });
    expect(await scraped()).toContain(`\npilotage_notes_stale ${isStale}\n`);
  }
});

it("writes nothing but, now and then, the token's last use", async () => {
  const call = await clientOf(team, 'read-only');
  await call('GET /metrics');
  const before = await teamRows();
  expect((await call('GET /metrics')).status).toBe(200);
  expect(await teamRows()).toEqual(before);
});

it('has every metric that the rules and the docs name', async () => {
  const named = readFileSync('deploy/prometheus/alerts.yml', 'utf8').match(/pilotage_\w+/g)!;
  const served = (await scraped()).match(/(?<=^# TYPE )\w+/gm)!;
  expect(served).toEqual(expect.arrayContaining(named));
  expect(readFileSync('docs/feeds.md', 'utf8').match(/(?<=^\| `)pilotage_\w+/gm)).toEqual(served);
});

describe.runIf(hasProgram('promtool'))('promtool', () => {
  function expectAccepted(args: string[], input = '') {
    const { status, stdout, stderr } = spawnSync(findProgram('promtool')!, args, { input, encoding: 'utf8' });
    expect(status, stdout + stderr).toBe(0);
  }

  it('accepts the metrics, whatever clusters are called', async () => {
    expect(await scraped()).toContain(String.raw`{cluster="a \"b\" \\ c} # é",`);
    expectAccepted(['check', 'metrics'], await scraped());
  });

  it('accepts the scrape config and its rules', () => {
    const files = ['prometheus.yml', 'alerts.yml'].map((name) => [
      name,
      readFileSync(`deploy/prometheus/${name}`),
    ]);
    const folder = folderWith({ ...Object.fromEntries(files), 'pilotage-token': 'pilotage_example' });
    expectAccepted(['check', 'config', `${folder}/prometheus.yml`]);
  });

  it('fires each rule when it should', () => {
    expectAccepted(['test', 'rules', `${import.meta.dirname}/fixtures/alerts.test.yml`]);
  });
});

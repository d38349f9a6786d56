import { setTimeout as sleep } from 'node:timers/promises';
import { readSnapshot } from '../../lib/inventory/snapshot/read';
import { newToken, sha256 } from '../../lib/platform/tokens';
import { list } from '../../lib/testing/clusters/inputs';
import { clusterOfPods } from '../../lib/testing/clusters/large-dump';
import { query } from '../../lib/testing/external-postgres';
import { percentile, type Figure } from '../figure';
import { mixed, mixedClusters } from '../mixed-fleet';
import type { Scenario } from '../scenario';
import { unplannedTeam } from '../team';

const CLUSTERS = 300;
const PODS = 600;
/** Between one of a person's requests and the next. */
const PAUSE_MS = 100;
const QUIET_MS = 15_000;

type Acts = Record<string, () => Promise<unknown>>;

/** A CronJob starts on the minute, so all of them come at once. Each waits as long as it is told to. */
export const collectors: Scenario = {
  name: `${CLUSTERS} collectors of clusters with ${PODS} pods, pushing at once with one token`,
  async run(installation) {
    const url = await installation.serve();
    const { id, api, home, names, email, signIn } = await unplannedTeam(installation, CLUSTERS, mixed);
    const { plans } = await api<{ plans: { id: string }[] }>('POST', '/plans', {
      clusters: names,
      to: '1.34',
    });
    const token = newToken();
    await query(installation.databaseUrl, addToken(id, token));

    const pods = Buffer.from(JSON.stringify(list(...clusterOfPods(PODS))));
    const snapshots = mixedClusters(names).map(({ cluster: { name }, dump }) => {
      const files = [
        { name: 'cluster.json', bytes: Buffer.from(dump) },
        { name: 'pods.json', bytes: pods },
      ];
      return { name, facts: JSON.stringify(readSnapshot(files, { complete: true })).slice(1) };
    });
    let refusals = 0;
    async function push(name: string, body: Blob): Promise<void> {
      const headers = { authorization: `Bearer ${token}` };
      await (await fetch(`${url}/api/v1/team`, { headers })).arrayBuffer();
      for (;;) {
        const response = await fetch(`${url}/api/v1/clusters/${name}/snapshots`, {
          method: 'POST',
          headers,
          body,
        });
        const [text, seconds] = [await response.text(), Number(response.headers.get('retry-after'))];
        if (response.ok) return;
        if (!seconds) throw new Error(`A push was answered ${response.status}: ${text}`);
        refusals++;
        await sleep(seconds * 1000);
      }
    }
    function pushAll(): Promise<unknown> {
      const start = `{"collectedAt":"${new Date().toISOString()}",`;
      return Promise.all(snapshots.map(({ name, facts }) => push(name, new Blob([start, facts]))));
    }

    const headers = { cookie: await signIn(email) };
    const page = (path: string) => async () => {
      const response = await fetch(`${url}${home}${path}`, { headers });
      if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
      return response.arrayBuffer();
    };
    const acts: Acts = {
      'the fleet': page(''),
      'a cluster': page(`/clusters/${names[0]}`),
      'a plan': page(`/plans/${plans[0]?.id}`),
      'a comment': () => api('POST', `/plans/${plans[1]?.id}/comments`, { body: 'Still here.' }),
    };
    const events = async (): Promise<number> =>
      (
        await query(
          installation.databaseUrl,
          `SELECT count(*)::int FROM "Event" WHERE kind = 'snapshot.taken'`,
        )
      )[0].count;

    const figures: Figure[] = [];
    for (const round of ['with news', 'unchanged']) {
      const usual = await timesDuring(sleep(QUIET_MS), acts);
      const [before, lines, started] = [await installation.probe(), await events(), performance.now()];
      refusals = 0;
      const busy = await timesDuring(pushAll(), acts);
      const [seconds, { cpuMs, mb }] = [(performance.now() - started) / 1000, await installation.probe()];
      figures.push(
        { name: `${round}: all are served after`, value: seconds, unit: 's', target: null },
        { name: '  times that one was told to retry', value: refusals, unit: '', target: null },
        {
          name: "  processor time a push, with the pages'",
          value: (cpuMs - before.cpuMs) / CLUSTERS,
          unit: 'ms',
          target: null,
        },
        { name: "  the server's memory afterwards", value: mb, unit: 'MB', target: 1024 },
        {
          name: '  new lines of history',
          value: (await events()) - lines,
          unit: '',
          target: round === 'unchanged' ? 0 : null,
        },
        ...Object.keys(acts).flatMap((name): Figure[] => {
          const [times, floor] = [busy.get(name) ?? [], percentile(usual.get(name) ?? [], 50)];
          const target = name === 'a comment' ? null : 2;
          return [
            {
              name: `  ${name}, median against its usual`,
              value: percentile(times, 50) / floor,
              unit: 'x',
              target,
            },
            { name: '    95th percentile', value: percentile(times, 95), unit: 'ms', target: null },
          ];
        }),
      );
    }
    return figures;
  },
};

/** Does each in turn, again and again, until `work` has ended. */
async function timesDuring(work: Promise<unknown>, acts: Acts): Promise<Map<string, number[]>> {
  const times = new Map(Object.keys(acts).map((name) => [name, [] as number[]]));
  let isDone = false;
  async function actMeanwhile(): Promise<void> {
    while (!isDone) {
      for (const [name, act] of Object.entries(acts)) {
        const started = performance.now();
        await act();
        times.get(name)?.push(performance.now() - started);
        await sleep(PAUSE_MS);
      }
    }
  }
  await Promise.all([work.finally(() => (isDone = true)), actMeanwhile()]);
  return times;
}

function addToken(teamId: string, token: string): string {
  return `
    INSERT INTO "ApiToken" (id, "teamId", name, "tokenHash", access, "createdById")
    SELECT gen_random_uuid(), "teamId", 'Collectors', '${sha256(token)}', 'push-only', "createdById"
    FROM "ApiToken" WHERE "teamId" = '${teamId}' LIMIT 1`;
}

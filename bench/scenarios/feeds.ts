import { setTimeout as sleep } from 'node:timers/promises';
import { newToken, sha256 } from '../../lib/platform/tokens';
import { query } from '../../lib/testing/external-postgres';
import { startReceiver } from '../../lib/testing/receiver';
import type { Figure } from '../figure';
import type { Installation } from '../installation';
import { mixed } from '../mixed-fleet';
import { mediansOf } from '../requests';
import type { Scenario } from '../scenario';
import { unplannedTeam } from '../team';

const BLOCKER = {
  apiVersion: 'flowcontrol.apiserver.k8s.io/v1beta3',
  kind: 'FlowSchema',
  metadata: { name: 'bench' },
};

export const feeds: Scenario = {
  name: 'Feeds and destinations of a planned fleet, medians',
  run: async (installation) => [
    ...(await figuresFor(installation, 30)),
    ...(await figuresFor(installation, 300)),
  ],
};

async function figuresFor(installation: Installation, clusters: number): Promise<Figure[]> {
  const url = await installation.serve();
  const { id, api, home, names, token, email, signIn } = await unplannedTeam(installation, clusters, mixed);
  await api('POST', '/plans', { clusters: names, to: '1.34' });
  const link = newToken();
  await query(installation.databaseUrl, addCalendarLink(id, link));

  const receiver = await startReceiver();
  const hook = { kind: 'webhook', target: receiver.url, events: ['finding.blocker'] };
  const destination = await api<{ id: string }>('POST', '/destinations', hook);
  await api('POST', '/clusters', { name: 'late', version: '1.31.1', distribution: 'kubeadm' });
  await api('POST', '/clusters/late/snapshots', BLOCKER);
  const uploaded = Date.now();
  while (receiver.got.length === 0) await sleep(20);
  const untilTold = Date.now() - uploaded;

  const signedIn = { headers: { cookie: await signIn(email) } };
  const median = await mediansOf([
    { name: 'floor', url: `${url}/teams/new`, init: signedIn },
    { name: 'destinations', url: `${url}${home}/settings/destinations`, init: signedIn },
    {
      name: 'metrics',
      url: `${url}/api/v1/metrics`,
      init: { headers: { authorization: `Bearer ${token}` } },
    },
    { name: 'Atom feed', url: `${url}/notes/feed.atom?q=kubelet` },
    { name: 'calendar', url: `${url}/shared/${link}/calendar.ics` },
  ]);
  await api('PATCH', `/destinations/${destination.id}`, { paused: true });
  receiver.close();

  const against = (name: string, target: number | null): Figure => ({
    ...{ name: `  the ${name}`, value: median(name) / median('floor') },
    ...{ unit: 'x', target },
  });
  return [
    { name: `${clusters} clusters: the floor`, value: median('floor'), unit: 'ms', target: null },
    ...['destinations', 'metrics', 'Atom feed'].map((name) => against(name, 2)),
    against('calendar', null),
    { name: '  from an upload to its message', value: untilTold / 1000, unit: 's', target: 10 },
  ];
}

function addCalendarLink(teamId: string, token: string): string {
  return `
    INSERT INTO "SecretLink" (id, "teamId", kind, name, "tokenHash", "createdById")
    SELECT gen_random_uuid(), "teamId", 'calendar', 'Bench', '${sha256(token)}', "createdById"
    FROM "ApiToken" WHERE "teamId" = '${teamId}' LIMIT 1`;
}

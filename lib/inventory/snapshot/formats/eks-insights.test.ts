import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { read } from '@/lib/testing/clusters/inputs';
import { runScript } from '@/lib/testing/clusters/scripts';
import { object } from '@/lib/testing/examples';
import { ACCOUNT, described, flowSchemaCalls, REFRESHED, summary } from '@/lib/testing/insights';
import { dumpCommands } from '../commands';
import type { Snapshot } from '../model';
import { readSnapshot } from '../read';

const json = (value: unknown): string => `${JSON.stringify(value, null, 4)}\n`;
const yaml = (value: unknown): string => dump(value, { sortKeys: true });
const insightsOf = ({ sightings }: Snapshot) => sightings.flatMap(({ insight }) => insight ?? []);
const reasonsOf = ({ gaps }: Snapshot): string[] => gaps.map(({ reason }) => reason);

const CALLS = flowSchemaCalls({ 'argocd/v2.8.4 (linux/amd64) kubernetes/1a2b': '2026-08-30T12:00:00Z' });
const HEALTH = described('Cluster health issues', '1.32', 'ERROR');
const SKEW = summary('Kubelet version skew', '1.32', 'WARNING');

describe('what a loop prints', () => {
  const both = [CALLS, HEALTH];
  const bare = both.map(({ insight }) => insight);

  it.each([
    ['JSON', both.map(json).join('')],
    ['JSON on one line', both.map((each) => JSON.stringify(each)).join('')],
    ['YAML', both.map(yaml).join('')],
    ['a YAML stream', both.map((each) => yaml([each])).join('')],
    ['JSON with no envelope', json(bare)],
    ['YAML with no envelope', bare.map(yaml).join('')],
    ['YAML between manifests', [object('v1', 'Service'), ...both, object('v1', 'Pod')].map(yaml).join('')],
    ['prompts', both.map((each) => `$ aws eks describe-insight --id 1\n${json(each)}`).join('')],
  ])('is read as %s', (_, text) => {
    const snapshot = read(text);
    expect(snapshot).toMatchObject({ gaps: [], distribution: 'eks' });
    expect(insightsOf(snapshot)).toMatchObject([
      {
        minor: '1.32',
        status: 'error',
        refreshedAt: '2026-08-31T04:00:00.000Z',
        details: { apis: [{ callers: [{ agent: 'argocd/v2.8.4', requests: 1440 }] }, { callers: [] }] },
      },
      { title: 'Cluster health issues' },
    ]);
  });
});

it('reads a time in seconds, in milliseconds or as text', () => {
  const seconds = Date.parse(REFRESHED) / 1000;
  const times = [seconds, seconds * 1000, '2026-08-31T06:00:00.000000+02:00', 'soon', 1e30].map(
    (lastRefreshTime) => insightsOf(read(json({ ...SKEW, lastRefreshTime })))[0]?.refreshedAt,
  );
  expect(times).toEqual([...Array(3).fill('2026-08-31T04:00:00.000Z'), undefined, undefined]);
});

it('keeps the details of an insight that a list has too, in either order', () => {
  const listed = { insights: [summary('Cluster health issues', '1.32', 'ERROR')] };
  for (const text of [json(listed) + json(HEALTH), yaml(HEALTH) + yaml(listed)])
    expect(insightsOf(read(text))).toMatchObject([{ details: { resources: [] } }]);
});

it('says when a page is missing, or there is no insight', () => {
  const [first, last] = [{ insights: [SKEW], nextToken: 'abc' }, { insights: [] }];
  expect(reasonsOf(read(json(first)))).toEqual([expect.stringContaining('one page')]);
  expect(reasonsOf(read(yaml({ insights: [SKEW], NextToken: 'abc' })))).toHaveLength(1);
  expect(reasonsOf(read(yaml(first) + yaml(last)))).toEqual([]);
  expect(reasonsOf(read(json(last)))).toEqual([expect.stringContaining('lists no insight')]);
});

it.each([
  'INSIGHTS\tUPGRADE_READINESS\tA check.\t1\t1.32\tKubelet version skew\nINSIGHTSTATUS\tFine.\tPASSING\n',
  '---------------------\n|  DescribeInsight  |\n+-------------------+\n||     insight     ||\n',
])('asks for JSON in place of text or a table', (text) => {
  expect(reasonsOf(read(text + text))).toEqual([expect.stringContaining('`--output json`')]);
});

it("takes no chart's values for insights", () => {
  expect(read({ insights: [], image: 'a' }).files).toMatchObject([{ readAs: null }]);
});

it('keeps no account, id or prose, and a pushed snapshot can bring none', () => {
  const failing = { insightStatus: { status: 'ERROR' } };
  const resources = [
    { ...failing, arn: `arn:aws:eks:eu-west-1:${ACCOUNT}:nodegroup/prod/general/0ec6` },
    { ...failing, arn: `arn:aws:iam::${ACCOUNT}:role/nodes-${ACCOUNT}` },
    { ...failing, kubernetesResourceUri: '/apis/batch/v1beta1/namespaces/shop/cronjobs/mail' },
    { insightStatus: { status: 'PASSING' }, kubernetesResourceUri: '/api/v1/nodes/a' },
  ];
  const snapshot = read(
    json(described(`Role arn:aws:iam::${ACCOUNT}:role/a of ${ACCOUNT}`, '1.32', 'ERROR', { resources })) +
      json(flowSchemaCalls({ [`sync-${ACCOUNT}`]: REFRESHED, 'a token=hunter2': REFRESHED })),
  );
  expect(insightsOf(snapshot)[0]?.details?.resources).toEqual([
    { name: 'nodegroup/general' },
    { name: 'cronjobs/shop/mail', api: 'batch/v1beta1/cronjobs' },
  ]);
  const stored = JSON.stringify(snapshot);
  expect(stored).not.toMatch(new RegExp(`${ACCOUNT}|hunter2|5d0c1f52|Mend it`));
  expect(insightsOf(read(stored))).toEqual(insightsOf(snapshot));
  expect(read(stored.replace('nodegroup/general', ACCOUNT)).sightings).toEqual([]);
});

it.each(['sh', 'zsh'] as const)(
  "reads what the command on an EKS cluster's page writes in %s",
  async (shell) => {
    const { command = '' } = dumpCommands('eks').find(({ title }) => title.includes('insights')) ?? {};
    const aws = `case "$*" in
    'eks list-insights --cluster-name=prod '*) printf 'a\\tb\\n' ;;
    *'--id a') echo '${JSON.stringify(CALLS)}' ;;
    *'--id b') echo '${JSON.stringify(HEALTH)}' ;;
  esac`;
    const { files } = await runScript(`CLUSTER=prod\n${command}`, { shell, standIns: { aws } });
    expect(readSnapshot(files).files).toEqual([
      { name: 'insights.json', readAs: 'EKS insights', objects: 2 },
    ]);
  },
);

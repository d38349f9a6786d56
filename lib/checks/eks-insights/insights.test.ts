import { describe, expect, it } from 'vitest';
import { live } from '@/lib/testing/clusters/inputs';
import { container, object, type Input } from '@/lib/testing/examples';
import { inputOf } from '@/lib/testing/hazards';
import { ACCOUNT, described, flowSchemaCalls, REMOVED_IN_1_32, summary } from '@/lib/testing/insights';
import type { Report } from '../model';
import { reportOf } from '../report';
import { runChecks } from '../run';

const FLOW_SCHEMAS = 'removed-api-flowcontrol.apiserver.k8s.io-v1beta3-flowschema';
const [YESTERDAY, WEEKS_AGO] = ['2026-08-30T12:00:00Z', '2026-08-12T12:00:00Z'];

function check(inputs: Input[], route = '1.31.4 1.32 1.33'): Report {
  const report = reportOf(runChecks(inputOf(inputs, route, 'eks')));
  const isOfInsight = ({ evidence }: Report['findings'][number]) =>
    evidence.some(({ source }) => source === 'insight');
  return { ...report, findings: report.findings.filter(isOfInsight) };
}

const outline = (inputs: Input[], route?: string): string[] =>
  check(inputs, route).findings.map(({ key, severity, hop }) => `${key} ${severity} ${hop}`);

const reasonsOf = ({ notChecked }: Report): string => notChecked.map(({ reason }) => reason).join('\n');

const node = (kubeletVersion: string, osImage = 'Bottlerocket OS 1.40.0') =>
  live('v1', 'Node/a', { status: { nodeInfo: { kubeletVersion, osImage } } });

describe('callers of a removed API', () => {
  const calls = flowSchemaCalls({ 'argocd/v2.8.4': YESTERDAY });

  it('block, by name, and only on the API that they call', () => {
    const detail = expect.stringMatching(/^1,440 calls .* by `argocd\/v2.8.4` .* the last on 30 Aug 2026/);
    expect(check([calls]).findings).toMatchObject([
      { key: FLOW_SCHEMAS, severity: 'blocker', evidence: [{ object: 'Client: argocd', detail }] },
    ]);
  });

  it('land on the hop that removes it, and are history after it', () => {
    expect(outline([calls], '1.30.1 1.31 1.32')).toEqual([`${FLOW_SCHEMAS} blocker 1.32`]);
    expect(outline([calls], '1.30.1 1.31')).toEqual([`${FLOW_SCHEMAS} warning null`]);
    expect(outline([calls], '1.32.1 1.33')).toEqual([]);
  });

  it('only warn once all have gone quiet, or are harmless', () => {
    const quiet = { argocd: WEEKS_AGO, 'kube-controller-manager/v1.31.4': YESTERDAY, kubent: YESTERDAY };
    expect(outline([flowSchemaCalls(quiet)])).toEqual([`${FLOW_SCHEMAS} warning 1.32`]);
    expect(outline([flowSchemaCalls({ ...quiet, helm: YESTERDAY })])).toEqual([
      `${FLOW_SCHEMAS} blocker 1.32`,
    ]);
  });

  it('make an object that they touched no surer than they are', () => {
    const kubernetesResourceUri = '/apis/flowcontrol.apiserver.k8s.io/v1beta3/flowschemas/batch';
    const resources = [{ kubernetesResourceUri, insightStatus: { status: 'ERROR' } }];
    expect(check([flowSchemaCalls({ helm: WEEKS_AGO }, { resources })]).findings).toMatchObject([
      { severity: 'warning', evidence: [{ object: 'Client: helm' }, { object: 'FlowSchema/batch' }] },
    ]);
    expect(outline([described(REMOVED_IN_1_32, '1.32', 'ERROR', { resources })])).toEqual([
      `${FLOW_SCHEMAS} blocker 1.32`,
    ]);
  });

  it('are one finding with the manifests and metrics that show the same', () => {
    const sample =
      'apiserver_requested_deprecated_apis{group="flowcontrol.apiserver.k8s.io",resource="flowschemas",version="v1beta3"} 1\n';
    const manifest = object('flowcontrol.apiserver.k8s.io/v1beta3', 'FlowSchema');
    expect(check([calls, manifest, ['metrics.txt', sample]]).findings).toMatchObject([
      { evidence: [{ source: 'manifest' }, { source: 'metrics' }, { source: 'insight' }] },
    ]);
  });

  it('are asked for where a list only says that there are some', () => {
    const report = check([{ insights: [summary(REMOVED_IN_1_32, '1.32', 'ERROR')] }]);
    expect(report).toMatchObject({ verdict: 'incomplete', findings: [{ severity: 'warning', hop: '1.32' }] });
    expect(reasonsOf(report)).toContain('aws eks describe-insight');
  });
});

it.each([
  ['UPGRADE_READINESS', 'ERROR', ['eks-insight/a-new-check/1.33 blocker 1.33']],
  ['UPGRADE_READINESS', 'WARNING', ['eks-insight/a-new-check/1.33 warning 1.33']],
  ['UPGRADE_READINESS', 'PASSING', []],
  ['MISCONFIGURATION', 'ERROR', ['eks-insight/a-new-check warning 1.32']],
  ['ROLLBACK_READINESS', 'ERROR', []],
])('judges an insight that it has never heard of: %s, %s', (category, status, expected) => {
  expect(outline([described('A new check', '1.33', status, { category })])).toEqual(expected);
});

it('takes no pass for a clear cluster, and says what has no result or is old', () => {
  const health = (status: string, rest = {}) =>
    check([described('Cluster health issues', '1.32', status, rest)]);
  expect(health('PASSING')).toMatchObject({
    verdict: 'attention',
    checked: expect.arrayContaining(['1 EKS insight']),
  });
  expect(reasonsOf(health('UNKNOWN'))).toContain('EKS could not tell');
  const old = health('PASSING', { lastRefreshTime: '2026-06-01T00:00:00Z' });
  expect(reasonsOf(old)).toContain('EKS ran them on 1 Jun 2026');
  expect(old.checked).not.toContain('1 EKS insight');
});

describe('what the nodes show too', () => {
  const skew = described('Kubelet version skew', '1.32', 'ERROR');
  const linux = described('Amazon Linux 2 compatibility', '1.33', 'ERROR');

  it('is one finding', () => {
    expect(outline([skew, linux, node('v1.28.3', 'Amazon Linux 2')])).toEqual([
      'skew:kubelet:1.28 blocker 1.32',
      'hazard/amazon-linux-2 blocker 1.33',
    ]);
  });

  it('blocks without them, and warns where they differ', () => {
    expect(outline([linux])).toEqual(['hazard/amazon-linux-2 blocker 1.33']);
    expect(outline([linux, node('v1.31.3')])).toEqual(['hazard/amazon-linux-2 warning 1.33']);
  });
});

describe('add-ons', () => {
  const addons = described('EKS add-on version compatibility', '1.32', 'ERROR', {
    resources: [
      { arn: `arn:aws:eks:eu-west-1:${ACCOUNT}:addon/prod/vpc-cni/1`, insightStatus: { status: 'ERROR' } },
    ],
    categorySpecificSummary: {
      addonCompatibilityDetails: [
        { name: 'vpc-cni', compatibleVersions: ['v1.19.2-eksbuild.10', 'v1.19.2-eksbuild.5'] },
        { name: 'coredns', compatibleVersions: ['v1.11.4-eksbuild.2'] },
      ],
    },
  });
  const running = (tag: string) => container({ image: `example.com/amazon-k8s-cni:${tag}` });

  it('are named with the versions that will do', () => {
    const fix = expect.stringContaining('`v1.19.2-eksbuild.5` to `v1.19.2-eksbuild.10`');
    expect(check([addons]).findings).toMatchObject([{ name: 'aws-vpc-cni', severity: 'blocker', fix }]);
  });

  it('join the move that Pilotage plans, and only warn once it is made', () => {
    expect(outline([addons, running('v1.11.4')])).toEqual(['addon/aws-vpc-cni/kubernetes blocker 1.32']);
    expect(check([addons, running('v1.20.1')]).findings).toMatchObject([{ severity: 'warning' }]);
  });
});

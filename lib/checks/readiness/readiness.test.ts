import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import * as make from '@/lib/testing/clusters/drains';
import { list, live, read } from '@/lib/testing/clusters/inputs';
import { object, type Input } from '@/lib/testing/examples';
import { inputOf, reportBy } from '@/lib/testing/hazards';
import { found, inFiles, outline, reportOn } from '@/lib/testing/readiness';
import { readiness } from '.';

const { budget, deployment, node, pod, pool, service, webhook, written } = make;

const SHUT = [budget('web', { minAvailable: 2 }, [2, 2, 2]), deployment('web', 2)];
const WEB = ['blocker budget:shop/web'];

describe('a budget with no room', () => {
  it.each([
    ['kubeadm', 'blocker'],
    ['generic', 'blocker'],
    ['eks', 'blocker'],
    ['aks', 'blocker'],
    ['gke', 'warning'],
    ['k3s', 'warning'],
    ['rke2', 'warning'],
  ] as const)('is on %s a %s', (on, severity) => {
    expect(found(SHUT, { on })).toEqual([`${severity} budget:shop/web`]);
  });

  it('blocks k3s where an upgrade plan evicts', () => {
    const plan = (drain: object) =>
      live('upgrade.cattle.io/v1', 'Plan/system-upgrade/agents', { spec: { drain } });
    expect(found([...SHUT, plan({ force: true })], { on: 'k3s' })).toEqual(WEB);
    expect(found([...SHUT, plan({ disableEviction: true })], { on: 'k3s' })).toEqual([
      'warning budget:shop/web',
    ]);
  });

  it("only delays a Karpenter pool that has a drain's deadline", () => {
    const nodes = ['a', 'b'].map((name) =>
      node(name, 'True', { labels: { 'karpenter.sh/nodepool': 'general' } }),
    );
    const cluster = [...SHUT, ...nodes, pod('web', 'a', 'a'), pod('web', 'b', 'b')];
    expect(found([...cluster, pool('general')], { on: 'eks' })).toEqual(WEB);
    const patient = pool('general', [], { spec: { terminationGracePeriod: '1h' } });
    expect(found([...cluster, patient], { on: 'eks' })).toEqual(['warning budget:shop/web']);
  });

  it('falls before the first hop, and is a warning where there is none', () => {
    expect(reportOn(SHUT, { route: '1.31.2 1.32 1.33' }).findings).toMatchObject([
      { hop: '1.32', breaksIn: '1.32' },
    ]);
    expect(reportOn(SHUT, { route: '1.33.2' }).findings).toMatchObject([{ hop: null, severity: 'warning' }]);
  });

  it('is judged by its status alone as far as that goes', () => {
    expect(found([budget('web', { maxUnavailable: 0 }, [2, 2, 2])])).toEqual(WEB);
    // These may be a DaemonSet's.
    expect(found([budget('web', { minAvailable: 2 }, [2, 2, 2])])).toEqual(['warning budget:shop/web']);
    expect(found([budget('web', { minAvailable: 1 }, [0, 1, 0])])).toEqual([]);
  });

  it('goes by the spec while the status is behind it', () => {
    const edited = { ...budget('web', { minAvailable: 1 }, [2, 2, 2]) };
    edited.metadata = { ...(edited.metadata as object), generation: 2 };
    expect(found([edited, deployment('web', 2)])).toEqual([]);
  });

  it('blocks for a pod that crashes, and only warns of one that is starting', () => {
    const cluster = [
      budget('web', { maxUnavailable: 1 }, [2, 1, 1]),
      deployment('web', 2, 1),
      pod('web', 'a', 'a'),
    ];
    expect(found([...cluster, pod('web', 'b', 'b', 'crashing')])).toEqual(WEB);
    expect(found([...cluster, pod('web', 'b', 'b', 'starting')])).toEqual(['warning budget:shop/web']);
    expect(found(cluster.slice(0, 2))).toEqual(['warning budget:shop/web']);
  });

  it("blocks for CloudNativePG's only instance, and not where it can switch over", () => {
    const instance = (suffix: string, role: string) =>
      pod('orders', suffix, suffix, 'ready', {
        labels: { 'cnpg.io/cluster': 'orders', role },
        ownerReferences: [{ kind: 'Cluster', name: 'orders', controller: true }],
      });
    const selector = { matchLabels: { 'cnpg.io/cluster': 'orders', role: 'primary' } };
    const alone = [budget('orders', { minAvailable: 1, selector }, [1, 1, 1]), instance('a', 'primary')];
    expect(found(alone)).toEqual(['blocker budget:shop/orders']);
    expect(found([...alone, instance('b', 'replica')])).toEqual(['warning operator-budgets']);
  });

  it('is not needed to hang the drain of the only node', () => {
    const cluster = [budget('web', { maxUnavailable: 1 }, [2, 1, 2]), deployment('web', 2), node('a')];
    expect(found(cluster, { complete: true })).toEqual(['warning only-node']);
    expect(found([...cluster, node('b')], { complete: true })).toEqual([]);
    expect(found(cluster)).toEqual([]);
  });

  it('counts a pod once that two files show', () => {
    const files = [1, 2].map(
      (): Input => list(pod('web', 'a', 'a'), budget('web', { minAvailable: 1 })) as Input,
    );
    expect(reportBy(readiness, inputOf(files, '1.33.2 1.34')).findings.map(outline)).toEqual(WEB);
  });
});

describe('the manifest of a CloudNativePG cluster', () => {
  const database = (spec: object) =>
    object('postgresql.cnpg.io/v1', 'Cluster', { spec }, { name: 'orders', namespace: 'shop' });
  const foundIn = (...inputs: Input[]) =>
    reportBy(readiness, inputOf(inputs, '1.33.2 1.34')).findings.map(outline);

  it('blocks with one instance, since the operator gives it a budget', () => {
    expect(foundIn(database({ instances: 1 }))).toEqual(['blocker budget:shop/orders-primary']);
  });

  it.each([
    { instances: 2 },
    { instances: '${INSTANCES}' },
    { instances: 1, enablePDB: false },
    { instances: 1, nodeMaintenanceWindow: { inProgress: true } },
  ])('is no finding with %j', (spec) => expect(foundIn(database(spec))).toEqual([]));

  it('gives way to the budget that is seen running', () => {
    const selector = { matchLabels: { 'cnpg.io/cluster': 'orders' } };
    const running = budget('orders-primary', { minAvailable: 1, selector }, [2, 1, 2]);
    expect(foundIn(database({ instances: 1 }), running)).toEqual([]);
  });
});

describe('in manifests', () => {
  const [one, needsOne] = [deployment('web', 1), budget('web', { minAvailable: 1 })];
  const scaler = (minReplicas: number, maxReplicas: number) =>
    live('autoscaling/v2', 'HorizontalPodAutoscaler/shop/web', {
      spec: { scaleTargetRef: { kind: 'Deployment', name: 'web' }, minReplicas, maxReplicas },
    });

  it('an autoscaler decides the replicas', () => {
    expect(inFiles({ 'web.yaml': [one, needsOne] })).toEqual(WEB);
    expect(inFiles({ 'web.yaml': [one, needsOne, scaler(2, 5)] })).toEqual([]);
    expect(inFiles({ 'web.yaml': [one, needsOne, scaler(1, 5)] })).toEqual(['warning budget:shop/web']);
  });

  it('replicas that another file may change are no blocker', () => {
    const warning = ['warning budget:shop/web'];
    expect(inFiles({ 'web/all.yaml': [one, needsOne], 'prod/patch.yaml': [deployment('web', 3)] })).toEqual(
      warning,
    );
  });

  it("a kustomization's base blocks unless an overlay may change it", () => {
    const overlaid = (overlay: object, ...base: Record<string, unknown>[]) =>
      inFiles({
        'base/all.yaml': base,
        'base/kustomization.yaml': 'resources: [all.yaml]',
        'prod/kustomization.yaml': dump({ resources: ['../base'], ...overlay }),
      });
    const [more, shut] = [{ replicas: [{ name: 'web', count: 3 }] }, budget('web', { maxUnavailable: 0 })];
    const patch = '[{ op: replace, path: /spec/maxUnavailable, value: 1 }]';
    expect(overlaid({ namePrefix: 'prod-' }, one, needsOne)).toEqual(WEB);
    expect(overlaid(more, one, needsOne)).toEqual(['warning budget:shop/web']);
    expect(overlaid(more, one, shut)).toEqual(WEB);
    expect(overlaid({ patches: [{ patch, target: { name: 'web' } }] }, one, shut)).toEqual([
      'warning budget:shop/web',
    ]);
  });

  it('a number that is filled in later is not taken for the default', () => {
    const scaled = (replicas: string) => ({ ...one, spec: { ...(one.spec as object), replicas } });
    expect(inFiles({ 'a.yaml': [scaled('${REPLICAS}'), needsOne, service('web')] })).toEqual([]);
    expect(inFiles({ 'a.yaml': [scaled('3'), needsOne] })).toEqual([]);
    expect(inFiles({ 'a.yaml': [one, budget('web', { minAvailable: '${MIN}' })] })).toEqual([]);
    expect(inFiles({ 'a.yaml': [scaled('${REPLICAS}'), budget('web', { maxUnavailable: 0 })] })).toEqual(WEB);
  });

  it("two clusters' copies of a budget don't overlap", () => {
    const objects = [deployment('web', 3), budget('web', { maxUnavailable: 1 })];
    expect(inFiles({ 'prod/all.yaml': objects, 'staging/all.yaml': objects })).toEqual([]);
  });

  it('a budget that is shut at any size warns without its workload', () => {
    expect(inFiles({ 'a.yaml': [budget('web', { maxUnavailable: '0%' })] })).toEqual([
      'warning budget:shop/web',
    ]);
    expect(inFiles({ 'a.yaml': [needsOne] })).toEqual([]);
  });

  it('policy/v1beta1 selects nothing with an empty selector, and its webhooks fail open', () => {
    const all = { ...budget('all', { minAvailable: 1, selector: {} }), apiVersion: 'policy/v1beta1' };
    const old = { ...webhook('gate'), apiVersion: 'admissionregistration.k8s.io/v1beta1' };
    expect(inFiles({ 'a.yaml': [one, all, old] })).toEqual([]);
  });

  it('what runs counts for more than its manifest', () => {
    expect(found([written(one), written(needsOne), deployment('web', 3), needsOne])).toEqual([]);
  });

  it('a pod that is meant to finish needs no controller', () => {
    const test = live('v1', 'Pod/shop/test', { spec: { restartPolicy: 'Never' } });
    expect(inFiles({ 'a.yaml': [test] })).toEqual([]);
  });
});

describe('common warnings', () => {
  const scratch = { volumes: [{ name: 'tmp', emptyDir: {} }] };

  it('are one finding each, and leave out what the distribution runs', () => {
    const own = Array.from({ length: 30 }, (_, index) => `app-${index}`);
    const { findings } = reportOn([
      ...own.flatMap((name) => [deployment(name, 1, 1, scratch), service(name)]),
      deployment('coredns', 1, 1, scratch, 'kube-system'),
      service('coredns', {}, 'kube-system'),
    ]);
    expect(findings.map(outline).sort()).toEqual(['warning empty-dir', 'warning one-replica']);
    expect(findings.map(({ evidence }) => evidence.length)).toEqual([30, 30]);
    expect(findings.map(({ action }) => action)).toEqual([
      expect.stringContaining('30'),
      expect.stringContaining('30'),
    ]);
  });

  it('say that a service has no budget only from a listing of budgets', () => {
    const cluster = [deployment('web', 2), service('web'), budget('other', { minAvailable: 1 })];
    expect(found(cluster)).toEqual([]);
    expect(found(cluster, { complete: true })).toEqual(['warning unguarded']);
  });

  it("don't ask a cluster of one node to spread its pods", () => {
    const pods = [pod('web', 'a', 'a'), pod('web', 'b', 'a')];
    expect(found([...pods, node('a')])).toEqual([]);
    expect(found([...pods, node('a'), node('b')])).toEqual(['warning one-node']);
  });
});

describe('a node that is not ready', () => {
  const occupied = [node('a', 'Unknown'), pod('web', 'a', 'a')];

  it("blocks where a drain would wait for it, or kubeadm won't start", () => {
    expect(found(occupied)).toEqual(['blocker nodes-not-ready']);
    const labels = { 'node-role.kubernetes.io/control-plane': '' };
    expect(found([node('a', 'False', { labels })])).toEqual(['blocker nodes-not-ready']);
  });

  it('otherwise warns', () => {
    const warning = ['warning nodes-not-ready'];
    expect([found(occupied, { on: 'eks' }), found([node('a', 'Unknown')])]).toEqual([warning, warning]);
    const table =
      'NAME STATUS ROLES AGE VERSION\na NotReady <none> 3d v1.33.2\nb Ready,SchedulingDisabled <none> 3d v1.33.2\n';
    const { findings } = reportBy(readiness, inputOf([['nodes.txt', table]], '1.33.2 1.34'));
    expect(findings).toMatchObject([{ severity: 'warning', evidence: [{ object: 'Node/a' }] }]);
  });
});

describe('Karpenter', () => {
  const annotations = { 'karpenter.sh/do-not-disrupt': 'true' };
  const own = node('a', 'True', { labels: { 'karpenter.sh/nodepool': 'general' } });

  it.each([
    [{ nodes: '0%' }, true],
    [{ nodes: '0', reasons: ['Drifted'] }, true],
    [{ nodes: '0', schedule: '@daily', duration: '24h' }, true],
    [{ nodes: '0', schedule: '@daily', duration: '23h59m' }, false],
    [{ nodes: '0', reasons: ['Empty', 'Underutilized'] }, false],
    [{ nodes: '10%' }, false],
  ])('is stopped by the budget %o: %s', (each, stops) => {
    expect(found([pool('general', [each])])).toEqual(stops ? ['blocker node-pool-budget:general'] : []);
  });

  it('is stopped by do-not-disrupt only on its own nodes', () => {
    const held = pod('web', 'a', 'a', 'ready', { annotations });
    expect(found([held, own, pool('general')])).toEqual(['blocker do-not-disrupt']);
    expect(found([held, own])).toEqual(['warning do-not-disrupt']);
    expect(found([held, node('a'), pool('general')])).toEqual([]);
    const marked = node('a', 'True', { annotations, labels: { 'karpenter.sh/nodepool': 'general' } });
    expect(found([marked])).toEqual(['blocker do-not-disrupt']);
  });
});

it('keeps no label of an object, and takes none from a pushed snapshot', () => {
  const labels = { 'team-of-secrets': 'value-of-secrets' };
  const snapshot = read(
    list(pod('web', 'a', 'a', 'ready', { labels }), budget('web', { selector: { matchLabels: labels } })),
  );
  expect(JSON.stringify(snapshot)).not.toContain('secrets');
  expect(read(JSON.stringify(snapshot)).sightings).toEqual(snapshot.sightings);
  const forged = JSON.stringify(snapshot).replace(/"#\d+"/, '"secrets"');
  expect(read(forged)).toMatchObject({
    sightings: [],
    gaps: [{ reason: expect.stringContaining('damaged') }],
  });
});

describe("a Rollout that borrows a Deployment's template", () => {
  it.each([
    [1, 3, []],
    [0, 1, ['warning budget:shop/web']],
  ])('turns its %i replicas into %i', (own, replicas, expected) => {
    const spec = { replicas, workloadRef: { kind: 'Deployment', name: 'web' } };
    const rollout = live('argoproj.io/v1alpha1', 'Rollout/shop/web', { spec });
    expect(
      inFiles({ 'web.yaml': [deployment('web', own), rollout, budget('web', { minAvailable: 1 })] }),
    ).toEqual(expected);
  });
});

import { gzipSync } from 'node:zlib';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { addUp } from '@/lib/inventory/snapshot/add-up';
import { readSnapshot } from '@/lib/inventory/snapshot/read';
import { list, live, syntheticCluster } from '@/lib/testing/clusters/inputs';
import { report } from '@/lib/testing/impact';
import type { Report } from './model';

// From files to a report, for clusters of other shapes than the measured ones.

function checked(from: string, to: string, files: Record<string, unknown>): Report {
  const inputs = Object.entries(files).map(([name, content]) => ({
    name,
    bytes: Buffer.from(typeof content === 'string' ? content : dump(content, { noRefs: true })),
  }));
  const inventory = addUp(null, readSnapshot(inputs));
  return report(from, to, [], { inventory, distribution: inventory.distribution ?? 'generic' });
}

const named = ({ findings }: Report, severity: string): string[] =>
  findings.filter((each) => each.severity === severity).map(({ name }) => name);
const blockers = (result: Report): string[] => named(result, 'blocker');

function staticPod(component: string, tag: string, ...args: string[]): object {
  const container = { image: `registry.example.com/${component}:${tag}`, command: [component], args };
  return live('v1', `Pod/kube-system/${component}-cp-1`, { spec: { containers: [container] } });
}

describe('k3s and RKE2', () => {
  const server = (product: string, kubeletVersion: string, ...options: string[]): object =>
    live('v1', 'Node/cp-1', {
      metadata: { annotations: { [`${product}.io/node-args`]: JSON.stringify(['server', ...options]) } },
      status: { nodeInfo: { kubeletVersion } },
    });
  const plugins = 'enable-admission-plugins=NodeRestriction,PodSecurityPolicy';
  const apiServer = staticPod('kube-apiserver', 'v1.24.9-rke2r1', `--${plugins}`);

  it('are blocked by a setting in their options, and not by one that they write themselves', () => {
    const given = (...options: string[]): Report =>
      checked('1.24.9', '1.25', {
        'all.yaml': list(server('rke2', 'v1.24.9+rke2r1', ...options), apiServer),
      });
    expect(blockers(given())).toEqual([]);
    expect(named(given(), 'warning')).toContain('PodSecurityPolicy');
    expect(blockers(given('--kube-apiserver-arg', plugins))).toEqual(['PodSecurityPolicy']);
  });

  it('are blocked while their options are not shown', () => {
    expect(blockers(checked('1.24.9', '1.25', { 'all.yaml': apiServer }))).toEqual(['PodSecurityPolicy']);
  });

  it("are not blocked by a running kubelet's gate that no option sets", () => {
    const result = checked('1.31.4', '1.32', {
      'nodes.yaml': server('k3s', 'v1.31.4+k3s1'),
      'configz.json': '{"kubeletconfig":{"featureGates":{"CloudDualStackNodeIPs":true}}}',
    });
    expect(blockers(result)).toEqual([]);
    expect(named(result, 'warning')).toContain('CloudDualStackNodeIPs');
  });
});

describe("kubeadm's stored configuration", () => {
  const config = { apiVersion: 'kubeadm.k8s.io/v1beta2', kind: 'ClusterConfiguration' };
  const stored = live('v1', 'ConfigMap/kube-system/kubeadm-config', {
    data: { ClusterConfiguration: dump(config) },
  });

  it.each([
    ['1.21.3', stored, []],
    ['1.26.3', stored, [config.apiVersion]],
    ['1.21.3', config, [config.apiVersion]],
  ])('blocks by its version only if no earlier hop stores it afresh (%#)', (from, input, expected) => {
    expect(blockers(checked(from, '1.27', { 'input.yaml': input }))).toEqual(expected);
  });
});

describe('objects that an installer may maintain', () => {
  const policy = (name: string, labels = {}): object =>
    live('policy/v1beta1', `PodSecurityPolicy/${name}`, { metadata: { labels } });
  const labelled = policy('restricted', { 'addonmanager.kubernetes.io/mode': 'Reconcile' });

  it.each([
    ['v1.24.9', labelled, 1],
    ['v1.24.9-gke.100', labelled, 0],
    ['v1.24.9+k3s1', policy('system-unrestricted-psp'), 1],
    ['v1.24.9+rke2r1', policy('system-unrestricted-psp'), 0],
    ['v1.24.9+rke2r1', policy('ours'), 1],
  ])("are the team's task unless this installer does (%s, %#)", (server, object, count) => {
    const result = checked('1.24.9', '1.25', { 'version.txt': server, 'all.yaml': object });
    expect(blockers(result)).toHaveLength(count);
    expect(result.notChecked.filter(({ area }) => area.includes('live object'))).toHaveLength(count);
  });
});

describe("a provider's build of Kubernetes", () => {
  it('is not taken for a managed cluster where the API server is a static pod', () => {
    const pod = staticPod('kube-apiserver', 'v1.32.1-eks-1-32-5', '--cloud-provider=external');
    const result = checked('1.32.1', '1.33', { 'version.txt': 'v1.32.1-eks-4f4795d', 'pods.yaml': pod });
    expect(blockers(result)).toEqual(['cloud-provider']);
  });

  it("is read from a tag that spells the version's `+` as `_`", () => {
    const result = checked('1.27.5', '1.28', { 'pods.yaml': staticPod('kube-proxy', 'v1.24.5_vmware.1') });
    expect(blockers(result)).toEqual(['kube-proxy']);
  });
});

describe('managedFields', () => {
  const write = (manager: string, apiVersion: string, year: number, rest = {}): object => ({
    manager,
    apiVersion: `batch/${apiVersion}`,
    time: `${year}-03-01T09:00:00Z`,
    ...rest,
  });
  const given = (managedFields: object[], namespace = 'shop'): Report =>
    checked('1.24.9', '1.25', {
      'all.yaml': live('batch/v1', `CronJob/${namespace}/report`, { metadata: { managedFields } }),
    });

  it.each([
    ['has since moved on', [write('helm', 'v1beta1', 2021), write('helm', 'v1', 2022)], 0],
    ['has gone back', [write('helm', 'v1beta1', 2022), write('helm', 'v1', 2021)], 1],
    ['is not the one that moved on', [write('helm', 'v1beta1', 2021), write('argocd', 'v1', 2022)], 1],
    [
      'moved on only for the status',
      [write('op', 'v1beta1', 2021), write('op', 'v1', 2022, { subresource: 'status' })],
      1,
    ],
    ['let the server choose', [write('helm', 'v1', 2021), write('kubectl-edit', 'v1beta1', 2022)], 0],
    ["applies the team's manifests on k3s", [write('deploy@cp-1', 'v1beta1', 2022)], 1],
  ])('are judged right for a client that %s', (_case, writes, count) => {
    expect(blockers(given(writes))).toHaveLength(count);
  });

  it('raise nothing for what k3s bundles', () => {
    expect(blockers(given([write('deploy@cp-1', 'v1beta1', 2022)], 'kube-system'))).toEqual([]);
  });

  it('leave an object not checked if they show only edits', () => {
    expect(given([write('kubectl-edit', 'v1', 2022)]).notChecked).toContainEqual(
      expect.objectContaining({ area: 'API versions of 1 live object' }),
    );
  });
});

describe('a component that runs as a workload', () => {
  const deployment = (namespace: string, ...components: string[]): object => {
    const containers = components.map((component) => ({
      image: `registry.k8s.io/${component}:v1.25.4`,
      command: [component, '--logtostderr'],
    }));
    return live('apps/v1', `Deployment/${namespace}/plane`, { spec: { template: { spec: { containers } } } });
  };

  it("is another cluster's if it is an API server or a controller manager outside kube-system", () => {
    const result = checked('1.32.1', '1.33', {
      'tenant.yaml': deployment('tenant', 'kube-apiserver', 'kube-scheduler'),
      'karmada.yaml': deployment('karmada', 'kube-controller-manager'),
    });
    expect(result.findings.filter(({ type }) => type === 'flag' || type === 'skew')).toEqual([]);
    expect(result.checked.join()).not.toContain('flags');
  });

  it("is this cluster's in kube-system", () => {
    const result = checked('1.25.4', '1.26', { 'all.yaml': deployment('kube-system', 'kube-apiserver') });
    expect(blockers(result)).toEqual(['logtostderr']);
  });

  it("is checked as a second scheduler, without standing for the cluster's own", () => {
    const result = checked('1.25.4', '1.26', { 'all.yaml': deployment('batch', 'kube-scheduler') });
    expect(blockers(result)).toEqual(['logtostderr']);
    expect(result.checked).not.toContain('kube-scheduler flags');
  });
});

describe("the kubelet's flags", () => {
  it.each([
    'KUBELET_ARGS="--v=2"\nKUBELET_NETWORK_PLUGIN="--network-plugin=cni"\nPATH=/usr/bin',
    'NODEADM_KUBELET_ARGS="--network-plugin=cni"',
    '[Service]\nEnvironment="KUBELET_LOG_ARGS=--v=2" "KUBELET_EXTRA_ARGS=--network-plugin=cni"',
    '[Service]\nEnvironment="NO_PROXY=.local" "KUBELET_EXTRA_ARGS=--network-plugin=cni"',
  ])('are found in any of its variables: %j', (text) => {
    expect(blockers(checked('1.23.5', '1.24', { 'kubelet.env': text }))).toEqual(['network-plugin']);
  });

  it("are found in a shared variable only beside the kubelet's own", () => {
    const shared = 'KUBE_LOGTOSTDERR="--logtostderr=true"\n';
    expect(blockers(checked('1.25.5', '1.26', { 'a.env': `${shared}KUBELET_ARGS=` }))).toEqual([
      'logtostderr',
    ]);
    expect(checked('1.25.5', '1.26', { 'a.env': shared }).verdict).toBe('incomplete');
  });

  it.each([
    ['KUBELET_KUBEADM_ARGS', 'warning'],
    ['KUBELET_EXTRA_ARGS', 'blocker'],
  ])('that kubeadm always takes out of its own file are, in %s, a %s', (variable, severity) => {
    const result = checked('1.34.2', '1.35', {
      'a.env': `${variable}="--pod-infra-container-image=pause:3.10"`,
    });
    expect(named(result, severity)).toContain('pod-infra-container-image');
  });

  const unit = `[Service]
Environment="KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml"
ExecStart=/usr/bin/kubelet $KUBELET_CONFIG_ARGS $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS
`;
  const withFile = `${unit}EnvironmentFile=-/var/lib/kubelet/kubeadm-flags.env\n`;
  const kubeadm = { apiVersion: 'kubeadm.k8s.io/v1beta3', kind: 'ClusterConfiguration' };

  it.each([
    [{ unit }, true],
    [{ unit: withFile }, false],
    [{ unit: withFile, env: 'KUBELET_KUBEADM_ARGS="--v=2"' }, true],
    [{ env: 'KUBELET_EXTRA_ARGS=' }, true],
    [{ env: 'KUBELET_EXTRA_ARGS=', kubeadm }, false],
  ])('count as checked only once the files that hold them are given (%#)', (files, isChecked) => {
    expect(checked('1.26.5', '1.27', files).checked.includes('kubelet flags')).toBe(isChecked);
  });
});

describe('a command line', () => {
  const running = (...command: string[]): Report => {
    const containers = [{ image: 'registry.k8s.io/kube-apiserver:v1.31.4', command }];
    return checked('1.31.4', '1.32', {
      'pods.yaml': live('v1', 'Pod/kube-system/kube-apiserver-cp-1', { spec: { containers } }),
    });
  };

  it.each(['$(hostname -i | cut -f1)', '`hostname -i | cut -f1`'])('is read past %s', (address) => {
    const script = `exec kube-apiserver --advertise-address=${address} --feature-gates=KMSv2=true`;
    expect(blockers(running('sh', '-c', script))).toEqual(['KMSv2']);
  });

  it.each([
    [['sh', '-c', 'exec kube-apiserver --v=2 $ARGS'], true],
    [['kube-apiserver', '--feature-gates=$(GATES)'], true],
    [['kube-apiserver', '--advertise-address=$(POD_IP)', '--bind-address', '$(POD_IP)'], false],
    [['sh', '-c', 'exec kube-apiserver "$@"', 'sh', '--v=2'], false],
  ])('is not checked where a variable may hide a setting: %j', (command, isHidden) => {
    const areas = running(...command).notChecked.map(({ area }) => area);
    expect(areas.includes('kube-apiserver flags in variables')).toBe(isHidden);
  });
});

describe('Helm releases', () => {
  const manifest = 'apiVersion: batch/v1beta1\nkind: CronJob\nmetadata: {name: report}\n';

  it("are read from a record that was saved without the server's fields", () => {
    const record = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'sh.helm.release.v1.shop.v3', namespace: 'shop', labels: { status: 'deployed' } },
      data: { release: btoa(gzipSync(JSON.stringify({ manifest })).toString('base64')) },
    };
    expect(blockers(checked('1.24.9', '1.25', { 'backup.yaml': record }))).toEqual(['batch/v1beta1/CronJob']);
  });

  it("are not all checked by one namespace's manifest", () => {
    const managed = (id: string): object =>
      live('batch/v1', id, { metadata: { annotations: { 'meta.helm.sh/release-name': 'a' } } });
    const given = (...ids: string[]): Report =>
      checked('1.24.9', '1.25', {
        'helm.yaml': `# Source: shop/templates/job.yaml\n${manifest}`,
        'all.yaml': list(...ids.map(managed)),
      });
    expect(given('CronJob/shop/report', 'Job/shop/made-by-an-operator').checked).toContain('Helm releases');
    expect(given('CronJob/shop/report', 'CronJob/billing/invoices').notChecked).toContainEqual({
      area: 'Helm releases',
      reason: expect.stringContaining('billing'),
    });
  });
});

describe('a Pod that names a service account', () => {
  const pod = (name: string, namespace: string, spec: object): object => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace },
    spec,
  });
  const helper = pod('helper', 'shop', { serviceAccountName: 'helper', containers: [{ image: 'helper:1' }] });
  const scheduler = pod('kube-scheduler', 'kube-system', { containers: [{ command: ['kube-scheduler'] }] });

  it.each([
    [{ 'deploy/kubernetes/manifests/helper.yaml': helper }, 0],
    [{ '/etc/kubernetes/manifests/helper.yaml': helper }, 1],
    [{ 'cp-1/manifests/helper.yaml': helper, 'cp-1/manifests/kube-scheduler.yaml': scheduler }, 1],
    [{ 'helper.yaml': helper, 'kube-scheduler.yaml': scheduler }, 0],
  ])("blocks 1.34 only from a node's folder of static pods (%#)", (files, count) => {
    expect(blockers(checked('1.33.2', '1.34', files))).toHaveLength(count);
  });
});

describe('managed clusters (synthetic)', () => {
  it.each([
    ['eks', 'FlowSchema'],
    ['gke', 'PriorityLevelConfiguration'],
  ] as const)("on %s, raise the team's old API and not the provider's", (distribution, kind) => {
    const inventory = addUp(null, readSnapshot(syntheticCluster(distribution)));
    const { findings } = report(inventory.version ?? '', '1.32', [], { inventory, distribution });
    const written = findings.filter(
      ({ type, evidence }) => type === 'api' && evidence.some(({ source }) => source !== 'metrics'),
    );
    expect(written.map(({ name }) => name)).toEqual([`flowcontrol.apiserver.k8s.io/v1beta3/${kind}`]);
  });
});

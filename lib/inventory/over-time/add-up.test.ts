import { dump as toYaml } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { factsOf, list, live, objectsOf, read } from '@/lib/testing/clusters/inputs';
import { cronJob, written, node, steps, sum, times, unconfirmed } from '@/lib/testing/clusters/over-time';
import { flowSchema } from '@/lib/testing/plans';
import type { Snapshot } from '../snapshot/model';
import { nodesOf } from '../snapshot/summary';
import { trustedListings } from './listings';

const manifest = (apiVersion: string, name = 'x'): object => ({
  apiVersion,
  kind: 'CronJob',
  metadata: { name },
});

describe('objects', () => {
  it('are replaced when seen again in the same source, under any file name', () => {
    const inventory = sum(read(manifest('batch/v1beta1'), 'old.yaml'), read(manifest('batch/v1'), 'pasted'));
    expect(factsOf(inventory, 'api')).toEqual(['batch/v1/CronJob']);
  });

  it('stay when absent, or seen in another source', () => {
    const inventory = sum(read(cronJob('a', written)), read(cronJob('a')), read(cronJob('b')));
    expect(factsOf(inventory, 'api')).toEqual(['batch/v1beta1/CronJob']);
  });

  it('go, with their managedFields, when a complete listing lacks them', () => {
    const custom = live('example.com/v1', 'CronJob/shop/custom');
    const before = read(
      list(cronJob('a', written), cronJob('b', written), custom, manifest('batch/v1beta1')),
    );
    const { sightings } = sum(before, read(cronJob('b'), 'all.yaml', true));
    expect(sightings.map(({ source, object }) => `${source} ${object}`).sort()).toEqual([
      'live CronJob/shop/b',
      'live CronJob/shop/custom',
      'managed-fields CronJob/shop/b',
      'manifest CronJob/x',
    ]);
  });

  it('are not replaced by their pods, and leave of those only how they fare', () => {
    const spec = { containers: [{ image: 'agent:1' }] };
    const pod = read(
      live('v1', 'Pod/ops/a-x', { metadata: { ownerReferences: [{ kind: 'DaemonSet', name: 'a' }] }, spec }),
    );
    const daemonSet = read(live('apps/v1', 'DaemonSet/ops/a', { spec: { template: { spec } } }));
    expect(sum(daemonSet, pod).sightings.map(({ kind }) => kind)).toEqual(['DaemonSet', 'Pod']);
    expect(sum(pod, daemonSet).sightings).toMatchObject([
      { kind: 'Pod', facts: [], profile: { pods: [{ count: 1 }] } },
      { kind: 'DaemonSet' },
    ]);
  });

  it('are refused from another cluster', () => {
    const of = (uid: string): Snapshot => read(live('v1', 'Namespace/kube-system', { metadata: { uid } }));
    expect(() => sum(of('one'), read(cronJob('a')), of('two'))).toThrow(/another cluster/);
  });

  it('keep the oldest extractor only while something of it is left', () => {
    const newer = (name: string): Snapshot => ({ ...read(cronJob(name)), extractor: 9 });
    const old = { ...read(cronJob('a')), extractor: 1 };
    expect([sum(old, newer('b')).extractor, sum(old, newer('a')).extractor]).toEqual([1, 9]);
  });
});

describe("a node's versions", () => {
  const nodeInfo = {
    kubeletVersion: 'v1.30.1',
    containerRuntimeVersion: 'docker://20.10.1',
    osImage: 'Debian',
  };
  const object = read(live('v1', 'Node/a', { status: { nodeInfo } }));
  const plain = read('a Ready <none> 1d v1.31.4');
  const wide = read('a Ready <none> 1d v1.31.0 10.0.0.1 <none> Debian 6.1.0 containerd://1.7.2');

  it.each([
    [
      [object, plain],
      ['docker=20.10.1', 'kubelet=1.31.4'],
    ],
    [
      [plain, object],
      ['docker=20.10.1', 'kubelet=1.30.1'],
    ],
    [
      [object, wide, plain],
      ['containerd=1.7.2', 'kernel=6.1.0', 'kubelet=1.31.4'],
    ],
  ])('are the newest word on each', ([first, ...later], versions) => {
    const inventory = sum(first!, ...later);
    expect(factsOf(inventory, 'version').sort()).toEqual(versions);
    expect(nodesOf(inventory)).toMatchObject([{ name: 'a', os: 'Debian' }]);
  });
});

describe('an object that goes missing', () => {
  const gitRepo = (id: string): object =>
    live('v1', `Pod/${id}`, {
      spec: { containers: [{ image: 'a:1' }], volumes: [{ name: 'v', gitRepo: {} }] },
    });
  const clean = (id: string): Snapshot => read(live('v1', `Pod/${id}`));

  it('is unconfirmed after three uploads of its kind and namespace, until it is seen again', () => {
    const first = read(gitRepo('shop/old'));
    expect(unconfirmed(sum(first, ...times(2, clean('shop/new'))))).toEqual([]);
    expect(unconfirmed(sum(first, ...times(3, clean('shop/new'))))).toEqual(['Pod/shop/old']);
    expect(unconfirmed(sum(first, ...times(3, clean('shop/new')), first))).toEqual([]);
    expect(unconfirmed(sum(first, ...times(4, clean('web/new')), ...times(4, read(cronJob('a')))))).toEqual(
      [],
    );
  });

  it('is forgotten if it has no finding, which leaves its kind in doubt until a complete listing', () => {
    const story = [read(list(node('a'), node('b')), 'all.yaml', true), ...times(3, read(node('a')))];
    const forgetful = sum(...story);
    expect(objectsOf(forgetful)).toEqual(['Node/a']);
    expect(forgetful.doubted).toMatchObject([{ kind: 'Node' }]);
    expect(trustedListings(forgetful)).toEqual([]);
    expect(sum(...story, read(node('a'), 'nodes.yaml', true)).doubted).toEqual([]);
  });

  it('keeps an inventory the size of its cluster, also where every node has a finding', () => {
    const pool = (round: number) =>
      read(list(...Array.from({ length: 20 }, (_, index) => node(`n${round}-${index}`, 'v1.27.1'))));
    const sizes = steps(...Array.from({ length: 16 }, (_, round) => pool(round))).map(
      ({ inventory }) => inventory.sightings.length,
    );
    expect(new Set(sizes.slice(8)).size).toBe(1);
  });

  it('is never fixed by the others being mended, once it is forgotten', () => {
    const names = Array.from({ length: 51 }, (_, index) => `shop/p${index}`);
    const story = [read(list(...names.map(gitRepo))), ...times(3, clean('shop/other'))];
    const kept = unconfirmed(sum(...story));
    expect(kept).toHaveLength(50);
    const mended = steps(...story, read(list(...kept.map((object) => live('v1', object))))).at(-1)!;
    expect([...mended.proofs().values()]).not.toContain(true);
  });

  it('is unconfirmed at once if the last complete file of that name had its kind, unless that is forbidden', () => {
    const before = read(list(flowSchema('lists'), node('a')), 'all.yaml', true);
    expect(unconfirmed(sum(before, read(node('a'), 'all.yaml', true)))).toEqual(['FlowSchema/lists']);
    expect(unconfirmed(sum(before, read(list(), 'all.yaml', true)))).toEqual(['FlowSchema/lists']);
    expect(unconfirmed(sum(before, read(node('a'), 'nodes.yaml', true)))).toEqual([]);
    const refused = `${JSON.stringify(node('a'))}\nError from server (Forbidden): flowschemas.flowcontrol.apiserver.k8s.io is forbidden\n`;
    expect(unconfirmed(sum(before, read(refused, 'all.yaml', true)))).toEqual([]);
  });

  it('stays where two pasted lists are of different kinds', () => {
    const inventory = sum(read(flowSchema('lists'), 'pasted', true), read(node('a'), 'pasted', true));
    expect(unconfirmed(inventory)).toEqual([]);
  });
});

describe('a file that is cut off', () => {
  const metadata = { creationTimestamp: '2027-01-01T00:00:00Z', resourceVersion: '7' };
  const volume = (name: string, spec: object) => ({
    ...live('v1', `PersistentVolume/${name}`, { metadata }),
    spec,
    status: {},
  });
  const [other, ceph] = [volume('a', { nfs: {} }), volume('b', { capacity: {}, cephfs: {} })];
  const yaml = (value: object) => toYaml(value, { sortKeys: true, noRefs: true });

  it.each([
    ['one object', yaml(ceph)],
    ['several documents', `${yaml(other)}---\n${yaml(ceph)}`],
    ["kubectl's list", yaml(list(other, ceph))],
    ['a list that starts with its kind', `apiVersion: v1\nkind: List\n${yaml({ items: [other, ceph] })}`],
  ])('proves nothing by its last object or by what it lacks, however often it comes: %s', (_form, text) => {
    const cut = read(text.slice(0, text.indexOf('cephfs')).trimEnd(), 'all.yaml', true);
    expect(cut).toMatchObject({ gaps: [{ cutOff: true }], listings: [] });
    const inventory = sum(read(text, 'all.yaml', true), ...times(4, cut));
    expect([factsOf(inventory, 'volume'), unconfirmed(inventory)]).toEqual([
      expect.arrayContaining(['cephfs']),
      [],
    ]);
  });

  it('is not one whose objects all had their status taken out', () => {
    const stripped = [other, ceph].map((object) => yaml({ ...object, status: undefined }));
    expect(read(stripped.join('---\n'))).toMatchObject({ gaps: [], sightings: { length: 2 } });
  });

  it("is one that stops inside a variable's quotes", () => {
    expect(read('KUBELET_KUBEADM_ARGS="--v=2 --keep')).toMatchObject({
      gaps: [{ cutOff: true }],
      sightings: [],
    });
    expect(factsOf(read('KUBELET_EXTRA_ARGS="\n  --a\n  --b\n"\n'), 'flag')).toEqual(['a', 'b']);
  });
});

describe('a caller of an API', () => {
  const quiet = read('apiserver_request_total{code="200"} 1\n', 'metrics.txt');
  const calling = read(
    'apiserver_requested_deprecated_apis{group="flowcontrol.apiserver.k8s.io",removed_release="1.32",resource="flowschemas",version="v1beta3"} 1\n',
    'metrics.txt',
  );
  const callers = (...snapshots: Snapshot[]) => factsOf(sum(...snapshots), 'apiCall').length;

  it('lapses after seven days of scrapes without it, and is never fixed', () => {
    expect(callers(calling, ...times(6, quiet))).toBe(1);
    expect(callers(calling, ...times(7, quiet))).toBe(0);
    expect(callers(calling, ...times(5, quiet), calling, ...times(5, quiet))).toBe(1);
    expect(steps(calling, ...times(7, quiet)).flatMap((step) => [...step.proofs().values()])).not.toContain(
      true,
    );
  });

  it('outlasts one scrape, however late', () => {
    expect(callers(calling, ...times(20, read(cronJob('a'))), quiet)).toBe(1);
  });
});

describe('gaps', () => {
  const broken = read('a: b: c', 'app.yaml');

  it('stay until their file comes again, or a complete snapshot does', () => {
    expect(sum(broken, read(cronJob('a'), 'other.yaml')).gaps).toHaveLength(1);
    expect(sum(broken, read(cronJob('a'), 'app.yaml')).gaps).toEqual([]);
    expect(sum(broken, read(cronJob('a'), 'other.yaml', true)).gaps).toEqual([]);
  });

  it("last for one snapshot if the file was simply not a cluster's", () => {
    expect(sum(read('Buy milk', 'notes.txt'), read(cronJob('a'))).gaps).toEqual([]);
  });
});

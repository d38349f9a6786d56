import { dump } from 'js-yaml';
import type { Snapshot } from '@/lib/inventory/snapshot/model';
import { readSnapshot } from '@/lib/inventory/snapshot/read';
import { list, live, read } from '../clusters/inputs';
import { flowSchema, gitRepoUser } from '../plans';

export const OBJECTS = [
  'FlowSchema/a',
  'FlowSchema/b',
  'Deployment/web/a',
  'Deployment/web/b',
  'Deployment/shop/a',
];
export const CALLER = 'API server metrics';

const KINDS = [
  { group: '', kind: 'Namespace' },
  { group: '', kind: 'Node' },
  { group: 'apps', kind: 'Deployment' },
  { group: 'flowcontrol.apiserver.k8s.io', kind: 'FlowSchema' },
];

/** An upload, with the faults that it shows. A fault is named by its object or node, and numbered so that a relapse is another. */
export interface Upload {
  snapshot: Snapshot;
  faults: Map<string, number>;
}

interface Held {
  id: string;
  resourceVersion: number;
  /** The resource version at which it broke. */
  fault: number | null;
}

/** What a cluster really is. It knows nothing of how Pilotage judges it. */
export class TrueCluster {
  minor = 30;
  readonly objects = new Map<string, Held>();
  readonly nodes = new Map<string, Held & { kubelet: number }>();
  private clock = 100;
  private callerSince: number | null = null;

  constructor(private readonly uid: string) {
    for (const id of OBJECTS.slice(0, 3)) this.write(id, id.endsWith('a'));
    for (const isBroken of [true, false]) this.addNode(isBroken);
  }

  get version() {
    return `1.${this.minor}.2`;
  }

  get faults() {
    const all = [...this.objects.values(), ...this.nodes.values(), { id: CALLER, fault: this.callerSince }];
    return new Map(all.flatMap(({ id, fault }) => (fault === null ? [] : [[id, fault] as const])));
  }

  write(id: string, isBroken: boolean) {
    const resourceVersion = ++this.clock;
    this.objects.set(id, {
      id,
      resourceVersion,
      fault: isBroken ? (this.objects.get(id)?.fault ?? resourceVersion) : null,
    });
  }

  delete(id: string) {
    if (this.objects.delete(id)) this.clock++;
  }

  addNode(isBroken: boolean) {
    const resourceVersion = ++this.clock;
    const id = `node-${resourceVersion}`;
    this.nodes.set(id, {
      id,
      resourceVersion,
      fault: isBroken ? resourceVersion : null,
      kubelet: this.minor,
    });
  }

  rollNode(isBroken: boolean) {
    this.nodes.delete([...this.nodes.keys()][0]!);
    this.addNode(isBroken);
  }

  setFlags(index: number, isBroken: boolean) {
    const node = this.nodeAt(index);
    node.fault = isBroken ? (node.fault ?? ++this.clock) : null;
  }

  setCaller(isCalling: boolean) {
    this.callerSince = isCalling ? (this.callerSince ?? ++this.clock) : null;
  }

  upgrade(minors: number) {
    this.minor = Math.min(this.minor + minors, 34);
    this.clock++;
  }

  /** Controllers write statuses, also where nothing changes. */
  idle() {
    for (const held of [...this.objects.values(), ...this.nodes.values()])
      held.resourceVersion = ++this.clock;
  }

  /** As `collect` reads it. */
  collect(): Upload {
    const { snapshot, faults } = this.dump(() => true, 'collect', false, true);
    const listings = KINDS.map((kind) => ({ source: 'live' as const, ...kind }));
    return { faults, snapshot: { ...snapshot, listings, collectedAt: new Date().toISOString() } };
  }

  /** As `kubectl get` prints the objects whose ids pass. `cutAt` is the share of the text that is left. */
  dump(
    isIn: (id: string) => boolean,
    name: string,
    complete: boolean,
    withVersion: boolean,
    cutAt = 1,
  ): Upload {
    const held = [...this.objects.values()].filter(({ id }) => isIn(id));
    const items = [
      ...(isIn('Namespace/')
        ? [live('v1', 'Namespace/kube-system', { metadata: { uid: this.uid, resourceVersion: '5' } })]
        : []),
      ...(isIn('Node/') ? [...this.nodes.values()].map(nodeOf) : []),
      ...held.map(objectOf),
    ];
    const text = dump(list(...items), { seqNoIndent: true, sortKeys: true, noRefs: true });
    const start = withVersion ? `Server Version: v${this.version}\n` : '';
    const snapshot = read(start + text.slice(0, Math.floor(text.length * cutAt)), name, complete);
    const shown = held.filter(({ id }) => snapshot.sightings.some(({ object }) => object === id));
    return { snapshot, faults: this.faultsOf(shown.map(({ id }) => id)) };
  }

  nodeFile(index: number, isNamed: boolean): Upload & { node: string } {
    const { id, fault } = this.nodeAt(index);
    const bytes = Buffer.from(
      `KUBELET_KUBEADM_ARGS="--feature-gates=${fault ? 'AppArmor' : 'SomethingNew'}=true"\n`,
    );
    const snapshot = readSnapshot([{ name: 'kubeadm-flags.env', bytes }], isNamed ? { node: id } : {});
    return { snapshot, faults: this.faultsOf([id]), node: id };
  }

  /** Only one of its API servers gets the calls. */
  scrape(ofThatServer: boolean): Upload {
    const isShown = ofThatServer && this.callerSince !== null;
    const call = 'group="resource.k8s.io",removed_release="1.35",resource="deviceclasses",version="v1beta9"';
    const text = `apiserver_request_total{code="200"} 1\n${isShown ? `apiserver_requested_deprecated_apis{${call}} 1\n` : ''}`;
    return { snapshot: read(text, 'metrics.txt'), faults: this.faultsOf(isShown ? [CALLER] : []) };
  }

  private nodeAt(index: number) {
    return [...this.nodes.values()][index % this.nodes.size]!;
  }

  private faultsOf(ids: string[]) {
    return new Map([...this.faults].filter(([id]) => ids.includes(id)));
  }
}

function objectOf({ id, fault, resourceVersion }: Held) {
  const [kind, ...names] = id.split('/');
  const name = names.at(-1)!;
  const clean = live('apps/v1', id, {
    spec: { template: { spec: { containers: [{ name, image: 'example.com/web:1' }] } } },
  });
  const object =
    kind === 'FlowSchema' ? flowSchema(name, fault ? 'v1beta3' : 'v1') : fault ? gitRepoUser(name) : clean;
  const { metadata } = object as { metadata: object };
  const namespace = names.length > 1 ? { namespace: names[0] } : {};
  return { ...object, metadata: { ...metadata, ...namespace, resourceVersion: String(resourceVersion) } };
}

function nodeOf({ id, resourceVersion, kubelet }: Held & { kubelet: number }) {
  return live('v1', `Node/${id}`, {
    metadata: { resourceVersion: String(resourceVersion) },
    status: { nodeInfo: { kubeletVersion: `v1.${kubelet}.2` } },
  });
}

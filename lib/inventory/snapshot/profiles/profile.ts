import { at, isFields, listAt, textAt, type Fields } from '../values';
import { backendOf, definitionProfile, webhookProfiles } from './admission';
import { budgetProfile, poolProfile } from './budgets';
import { equalTo, labelsOf, matchable } from './labels';
import type { NodeState, Profile } from './model';
import { conditionOf, isUndisruptable, workloadProfile, writtenPods } from './pods';
import { countAt, defined, isVariableAt, nameAt, TARGET } from './shapes';

/** The second is the name that it had until Karpenter 0.32. */
export const POOL_LABELS = ['karpenter.sh/nodepool', 'karpenter.sh/provisioner-name'];
export const SERVICE_LABEL = 'kubernetes.io/service-name';

type Reader = (object: Fields, isLive: boolean) => Profile | undefined;

const workload: Reader = (object, isLive) => ({ workload: workloadProfile(object, isLive) });

const webhooks: Reader = (object) => {
  const closed = webhookProfiles(object);
  return closed.length > 0 ? { webhooks: closed } : undefined;
};

function autoscaler(min: [field: string, byDefault: number], max: string): Reader {
  return ({ spec }) => {
    const target = `${textAt(spec, 'scaleTargetRef', 'kind') || 'Deployment'}/${textAt(spec, 'scaleTargetRef', 'name')}`;
    const range = { min: countAt(spec, min[0]) ?? min[1], max: countAt(spec, max) ?? 100 };
    if (isVariableAt(spec, min[0])) range.min = range.max;
    return TARGET.test(target) ? { autoscaler: { target, ...range } } : undefined;
  };
}

/** One that borrows a Deployment's template decides how many of those pods there are, unless an autoscaler overrules it. */
const rollout: Reader = (object, isLive) => {
  const scaleTargetRef = at(object, 'spec', 'workloadRef');
  if (isLive || !scaleTargetRef) return workload(object, isLive);
  const spec = { scaleTargetRef, replicas: at(object, 'spec', 'replicas') };
  return autoscaler(['replicas', 1], 'maxReplicas')({ spec }, isLive);
};

const service: Reader = (object) => {
  const selector = equalTo(matchable(object, ['spec', 'selector']));
  return {
    service: defined({
      selector: selector.length > 0 ? selector : null,
      ports: listAt(object, 'spec', 'ports').flatMap((each) => countAt(each, 'port') ?? []),
      external: at(object, 'spec', 'type') === 'ExternalName' || undefined,
    }),
  };
};

function endpoints(name: string, ready: unknown[]): Profile | undefined {
  return name ? { endpoints: { service: name, ready: ready.length } } : undefined;
}

const apiService: Reader = (object) => {
  const backend = backendOf(at(object, 'spec', 'service'));
  const status = conditionOf(object, 'Available');
  return backend && { apiService: defined({ backend, available: status ? status === 'True' : undefined }) };
};

/** In a maintenance window that keeps the volumes, the operator takes its budgets away. */
const database: Reader = ({ spec }, isLive) => {
  const window = at(spec, 'nodeMaintenanceWindow');
  const isInMaintenance = at(window, 'inProgress') === true && at(window, 'reusePVC') !== false;
  const hasBudget = at(spec, 'enablePDB') !== false && !isVariableAt(spec, 'enablePDB') && !isInMaintenance;
  return !isLive && hasBudget && countAt(spec, 'instances') === 1 ? { loneDatabase: true } : undefined;
};

const READY: Record<string, NodeState['ready']> = { True: 'true', False: 'false', Unknown: 'unknown' };

const node: Reader = (object) => ({
  node: defined({
    ready: Object.entries(READY).find(([status]) => status === conditionOf(object, 'Ready'))?.[1],
    pool: POOL_LABELS.map((key) => nameAt(object, 'metadata', 'labels', key)).find(Boolean),
    doNotDisrupt: isUndisruptable(object),
  }),
});

/** By `group/Kind`. Live pods are counted by `PodCensus`. */
const READERS = new Map<string, Reader>(
  Object.entries<Reader>({
    '/Endpoints': (object) =>
      endpoints(
        nameAt(object, 'metadata', 'name'),
        listAt(object, 'subsets').flatMap((subset) => listAt(subset, 'addresses')),
      ),
    '/Namespace': (object) => ({
      namespace: { labels: labelsOf(matchable(object, ['metadata', 'labels'])) },
    }),
    '/Node': node,
    '/PersistentVolume': ({ spec }) => {
      const claim = nameAt(spec, 'claimRef', 'name');
      const isLocal = at(spec, 'local') || (at(spec, 'hostPath') && at(spec, 'nodeAffinity'));
      return claim && isLocal ? { localVolume: { claim } } : undefined;
    },
    '/Pod': (object, isLive) => (isLive ? undefined : { pods: writtenPods(object) }),
    '/ReplicationController': workload,
    '/Service': service,
    'admissionregistration.k8s.io/MutatingWebhookConfiguration': webhooks,
    'admissionregistration.k8s.io/ValidatingWebhookConfiguration': webhooks,
    'apiextensions.k8s.io/CustomResourceDefinition': (object, isLive) =>
      isLive ? { definition: definitionProfile(object) } : undefined,
    'apiregistration.k8s.io/APIService': apiService,
    'apps/DaemonSet': workload,
    'apps/Deployment': workload,
    'apps/ReplicaSet': workload,
    'apps/StatefulSet': workload,
    'argoproj.io/Rollout': rollout,
    'autoscaling/HorizontalPodAutoscaler': autoscaler(['minReplicas', 1], 'maxReplicas'),
    'batch/Job': workload,
    'discovery.k8s.io/EndpointSlice': (object) =>
      endpoints(
        nameAt(object, 'metadata', 'labels', SERVICE_LABEL),
        listAt(object, 'endpoints').filter((each) => at(each, 'conditions', 'ready') !== false),
      ),
    'karpenter.sh/NodePool': (object) => ({ pool: poolProfile(object) }),
    'keda.sh/ScaledObject': autoscaler(['minReplicaCount', 0], 'maxReplicaCount'),
    'policy/PodDisruptionBudget': (object, isLive) => ({ budget: budgetProfile(object, isLive) }),
    'postgresql.cnpg.io/Cluster': database,
    'upgrade.cattle.io/Plan': ({ spec }) => ({
      upgradePlan: { evicts: isFields(at(spec, 'drain')) && at(spec, 'drain', 'disableEviction') !== true },
    }),
  }),
);

export function profileOf(object: Fields, group: string, isLive: boolean): Profile | undefined {
  return READERS.get(`${group}/${textAt(object, 'kind')}`)?.(object, isLive);
}

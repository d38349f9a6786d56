import { expect, it } from 'vitest';
import type { Context } from './kubeconfig';
import { namesFor } from './names';

const UID = '8ea4948c-bac5-4664-a607-bedb4bee1a28';
const arn = (region: string, account = '111122223333') => `arn:aws:eks:${region}:${account}:cluster/prod`;

function context(name: string, server = 'https://10.0.0.1:6443', clusterKey = ''): Context {
  return { name, clusterKey, cluster: { server }, user: {} };
}

/** The best name of each, where each is on a server of its own. */
function bestOf(...names: string[]): string[] {
  const all = names.map((name, index) => context(name, `https://10.0.0.${index + 1}:6443`));
  return all.map((each) => namesFor(each, UID, all)[0]);
}

it.each<[string, ...Parameters<typeof context>]>([
  ['prod', arn('eu-west-1')],
  ['shop_1', 'arn:aws-us-gov:eks:us-gov-west-1:111122223333:cluster/shop_1'],
  ['prod', 'ci@example.com@prod.eu-west-1.eksctl.io'],
  ['shop', 'gke_acme-42_europe-west1-b_shop'],
  ['shop', 'connectgateway_acme-42_global_shop'],
  ['ocp-eu', 'default/api-ocp-eu-example-com:6443/kube:admin', 'https://api.ocp-eu.example.com:6443'],
  ['ocp-example-com', '/api-ocp-example-com:6443/system:serviceaccount:ci:deployer'],
  ['k8s.example.com', 'kubernetes-admin@kubernetes', 'https://k8s.example.com:6443', 'kubernetes'],
  ['kubernetes-10.0.0.1', 'kubernetes-admin@kubernetes'],
  ['default-10.0.0.1', 'default'],
  ['edge', 'edge-admin@edge'],
  ['aks-eu', 'aks-eu-admin', undefined, 'aks-eu'],
  ['shop-admin', 'shop-admin'],
  ['prod@eu', 'prod@eu'],
  ['Prod EU', 'Prod EU'],
  ['..-10.0.0.1', '..'],
  ['x'.repeat(100), 'x'.repeat(300)],
])('makes %s of the context %s', (name, ...given) => {
  expect(namesFor(context(...given), UID, [])[0]).toBe(name);
});

it('tells namesakes apart by as little as it takes', () => {
  expect(bestOf(arn('eu-west-1'), arn('us-east-1'), 'gke_acme_us-east1_prod')).toEqual([
    'prod-eu-west-1',
    'prod-us-east-1',
    'prod-us-east1',
  ]);
  expect(bestOf(arn('eu-west-1', '1'), arn('eu-west-1', '2'))).toEqual(['prod-1', 'prod-2']);
  expect(bestOf('prod', arn('eu-west-1'))).toEqual(['prod', 'prod-eu-west-1']);
  expect(bestOf('prod', 'prod')).toEqual(['prod-10.0.0.1', 'prod-10.0.0.2']);
});

it("ends with a name that only this cluster can have, and then the context's own", () => {
  const contexts = [context(arn('eu-west-1')), context('ci@prod.eu-west-1.eksctl.io')];
  const names = namesFor(contexts[0]!, UID, contexts);
  expect([names[0], ...names.slice(-2)]).toEqual(['prod', 'prod-8ea4948c', arn('eu-west-1')]);
});

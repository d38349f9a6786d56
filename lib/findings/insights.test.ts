import { expect, it } from 'vitest';
import type { DatedInventory } from '@/lib/inventory/over-time/model';
import { read } from '@/lib/testing/clusters/inputs';
import { described, flowSchemaCalls, REMOVED_IN_1_32, summary } from '@/lib/testing/insights';
import { advance, type Advance } from './advance';

const FLOW_SCHEMAS = 'removed-api-flowcontrol.apiserver.k8s.io-v1beta3-flowschema';
const on = (day: number) => ({ lastRefreshTime: new Date(Date.UTC(2026, 8, day)).toISOString() });
const failing = (day: number) => flowSchemaCalls({ argocd: on(day).lastRefreshTime }, on(day));
const listed = (status: string, day: number) => ({
  insights: [summary(REMOVED_IN_1_32, '1.32', status, on(day))],
});
const health = (day: number) => described('Cluster health issues', '1.32', 'PASSING', on(day));

/** Uploads them in turn on the same day, and gives what the last one did. */
function after(uploads: object[], day = 20): Advance {
  let inventory: DatedInventory | null = null;
  const steps = uploads.map((upload, index) => {
    const at = new Date(Date.UTC(2026, 8, day, index));
    const step = advance(inventory, read(upload), {
      number: index + 1,
      at,
      version: '1.31.4',
      distribution: 'eks',
    });
    ({ inventory } = step);
    return step;
  });
  return steps.at(-1) as Advance;
}

const objectsIn = ({ inventory }: Advance): string[] => inventory.sightings.map(({ object }) => object);

it('dates an insight from when EKS ran it', () => {
  expect(after([failing(2)]).inventory.sightings).toMatchObject([{ seen: { at: on(2).lastRefreshTime } }]);
});

it.each([
  ['a later pass', flowSchemaCalls({}, on(9)), true],
  ['a later pass in a list', listed('PASSING', 9), true],
  ['a later summary that fails', listed('ERROR', 9), false],
  ['a later one with no result', listed('UNKNOWN', 9), undefined],
  ['an earlier pass', listed('PASSING', 1), undefined],
  ['a list without it', health(9), false],
])('is fixed only by a pass: %s', (_, upload, isFixed) => {
  expect(
    after([failing(2), upload])
      .proofs()
      .get(FLOW_SCHEMAS),
  ).toBe(isFixed);
});

it("doesn't call a summary fixed when its details come", () => {
  const proofs = after([listed('ERROR', 2), failing(2)]).proofs();
  expect(proofs.get('eks-insight/deprecated-apis-removed-in-kubernetes-v1.32')).toBe(false);
});

it('lets one lapse when its minor is reached, or EKS has long stopped running it', () => {
  for (const later of [{ serverVersion: { gitVersion: 'v1.32.2-eks-1' } }, health(40)]) {
    const step = after([failing(2), later], 41);
    expect(objectsIn(step)).not.toContain(`EKS insight: ${REMOVED_IN_1_32}`);
    expect(step.proofs().get(FLOW_SCHEMAS)).toBe(false);
  }
});

it('forgets an old pass, and no old failure', () => {
  const step = after([failing(2), health(2), { serverVersion: { gitVersion: 'v1.31.4' } }], 41);
  expect(objectsIn(step)).toEqual([`EKS insight: ${REMOVED_IN_1_32}`]);
});

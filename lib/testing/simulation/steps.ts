import fc from 'fast-check';
import { OBJECTS } from './true-cluster';

const step = <const Name extends string, Fields extends Record<string, fc.Arbitrary<unknown>>>(
  weight: number,
  name: Name,
  fields: Fields,
) => ({
  weight,
  arbitrary: fc.record({ do: fc.constant(name), ...fields }) as fc.Arbitrary<
    { do: Name } & { [Key in keyof Fields]: Fields[Key] extends fc.Arbitrary<infer Value> ? Value : never }
  >,
});
const [object, which, isBroken] = [fc.constantFrom(...OBJECTS), fc.nat(40), fc.boolean()];
const part = fc.constantFrom(
  '',
  'Node/',
  'FlowSchema/',
  'Deployment/',
  'Deployment/web/',
  'Deployment/web/a',
  'FlowSchema/b',
);

const inTheCluster = fc.oneof(
  step(3, 'write', { object, isBroken }),
  step(2, 'delete', { object }),
  step(1, 'roll a node', { isBroken }),
  step(1, 'roll every node', {}),
  step(1, 'set flags', { which, isBroken }),
  step(1, 'set caller', { isBroken }),
  step(1, 'upgrade', { minors: fc.constantFrom(1, 1, 2) }),
  step(1, 'wait', { days: fc.constantFrom(1, 8, 31) }),
  step(2, 'set a dump aside', { isCollected: fc.boolean(), part }),
);

const uploads = fc.oneof(
  step(3, 'collect', {}),
  step(2, 'run the collector', { times: fc.constantFrom(1, 2, 5), hours: fc.constantFrom(1, 24) }),
  step(4, 'dump', { part, complete: fc.boolean(), times: fc.constantFrom(1, 1, 2, 3) }),
  step(1, 'dump in parts', {}),
  step(2, 'dump cut off', { at: fc.integer({ min: 20, max: 95 }) }),
  step(3, 'send an earlier one', { which }),
  step(2, "send a node's file", { which, isNamed: fc.boolean() }),
  step(1, 'name a file', { which }),
  step(1, 'scrape', { ofThatServer: fc.boolean() }),
  step(1, "send the neighbour's", { part }),
  step(1, 'remove a snapshot', { which }),
);

const people = fc.oneof(
  step(3, 'decide', {
    which,
    answer: fc.constantFrom('affects' as const, 'affects' as const, 'unaffected' as const, 'unsure' as const),
    forCluster: fc.boolean(),
  }),
  step(4, 'work', { which, how: fc.constantFrom('tick' as const, 'assign' as const, 'comment' as const) }),
  step(2, 'add', { which }),
  step(2, 'claim an upgrade', {
    which,
    status: fc.constantFrom('done' as const, 'done' as const, 'blocked' as const, 'open' as const),
  }),
  step(1, 'dismiss', { which }),
  step(3, 'sign off', { hasUpgraded: fc.boolean() }),
  step(2, 'undo the sign-off', {}),
  step(1, 'cancel', {}),
  step(3, 'aim', { minor: fc.integer({ min: 31, max: 35 }) }),
  step(1, 'patch first', {}),
  step(1, 'correct the version', { minor: fc.integer({ min: 29, max: 34 }) }),
);

const any = fc.oneof(
  { weight: 3, arbitrary: inTheCluster },
  { weight: 3, arbitrary: uploads },
  { weight: 3, arbitrary: people },
);

/** What may happen to a cluster, to what is uploaded of it, and to its plans. */
export type Step = typeof any extends fc.Arbitrary<infer Value> ? Value : never;

/** Some stories are all about evidence and some all about plans, so that each goes deep. */
export const stories = fc
  .constantFrom<fc.Arbitrary<Step>>(
    any,
    any,
    fc.oneof(inTheCluster, uploads),
    fc.oneof(people, people, people, inTheCluster, uploads),
  )
  .chain((steps) => fc.array(steps, { minLength: 1, maxLength: 30, size: 'max' }));

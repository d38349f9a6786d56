import * as z from 'zod';
import { listOf } from '../list-of';
import { OPERATORS, POD_STATES, WRITES, type Profile } from './model';
import { AMOUNT, DIGEST, KIND, NAME, TARGET } from './shapes';

export function profileSchema(): z.ZodType<Profile> {
  const name = z.string().regex(NAME);
  const digest = z.string().regex(DIGEST);
  const amount = z.string().regex(AMOUNT).optional();
  const count = z.int().nonnegative();
  const mark = z.literal(true).optional();

  const labels = z.record(digest, digest);
  const selector = listOf(
    z.strictObject({ key: digest, operator: z.enum(OPERATORS), values: listOf(digest) }),
  );
  const traits = { labels, emptyDir: mark, doNotDisrupt: mark };
  const backend = z.strictObject({ namespace: name, name, port: count });

  return z
    .strictObject({
      workload: z.strictObject({
        ...traits,
        replicas: count.optional(),
        variable: mark,
        ready: count.optional(),
        graceSeconds: count.optional(),
        unprobed: mark,
        unspread: mark,
        ignoresCordon: mark,
      }),
      pods: listOf(
        z.strictObject({
          ...traits,
          controller: z.string().regex(KIND),
          state: z.enum(POD_STATES),
          count,
          injected: mark,
          nodes: listOf(name),
        }),
      ),
      budget: z.strictObject({
        selector: selector.nullable(),
        minAvailable: amount,
        maxUnavailable: amount,
        variable: mark,
        freesUnhealthy: mark,
        status: z
          .strictObject({ expected: count, desired: count, healthy: count, allowed: count })
          .optional(),
      }),
      autoscaler: z.strictObject({ target: z.string().regex(TARGET), min: count, max: count }),
      service: z.strictObject({ selector: selector.nullable(), ports: listOf(count), external: mark }),
      endpoints: z.strictObject({ service: name, ready: count }),
      webhooks: listOf(
        z.strictObject({
          name,
          backend: backend.nullable(),
          intercepts: listOf(z.enum(WRITES)),
          namespaces: selector,
          objects: selector,
          trustedUntil: z.iso.date().optional(),
          conditional: mark,
        }),
      ),
      apiService: z.strictObject({ backend, available: z.boolean().optional() }),
      definition: z.strictObject({
        served: listOf(name),
        stored: listOf(name),
        converter: backend.optional(),
      }),
      namespace: z.strictObject({ labels }),
      node: z.strictObject({
        ready: z.enum(['true', 'false', 'unknown']).optional(),
        pool: name.optional(),
        doNotDisrupt: mark,
      }),
      pool: z.strictObject({ frozen: mark, forces: mark, doNotDisrupt: mark }),
      localVolume: z.strictObject({ claim: name }),
      loneDatabase: z.literal(true),
      overlaid: z.literal(true),
      upgradePlan: z.strictObject({ evicts: z.boolean() }),
    })
    .partial();
}

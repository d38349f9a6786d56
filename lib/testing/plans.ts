import { expect } from 'vitest';
import { installBuiltIns } from '@/lib/catalog/built-in/install';
import { settleCatalog } from '@/lib/catalog/sync/settle';
import { addCluster } from '@/lib/inventory/commands';
import { clusterSchema } from '@/lib/inventory/schema';
import { version } from '@/lib/kubernetes/version';
import { takeSnapshot } from '@/lib/plans/snapshots';
import { createPlan } from '@/lib/plans/commands';
import { addComment } from '@/lib/plans/comments';
import { addItem, changeItem } from '@/lib/plans/items';
import type { HopView, ItemView, PlanView } from '@/lib/plans/model';
import { signOffHop } from '@/lib/plans/sign-off';
import { getPlan } from '@/lib/plans/view/plan';
import { database } from '@/lib/platform/database/client';
import type { RefusalCode } from '@/lib/platform/errors';
import type { TeamScope } from '@/lib/teams/scope';
import { list, live, read } from './clusters/inputs';

export async function loadBuiltIns() {
  await installBuiltIns();
  await settleCatalog();
}

export function newCluster(scope: TeamScope, fields: Record<string, unknown> = {}) {
  return addCluster(
    scope,
    clusterSchema.parse({ name: 'prod', version: '1.31.1', distribution: 'kubeadm', ...fields }),
  );
}

/** A new cluster with a plan, and a way to look at the plan as it then stands. */
export async function newPlan(scope: TeamScope, to = '1.33', fields: Record<string, unknown> = {}) {
  const cluster = await newCluster(scope, fields);
  const planId = await createPlan(scope, { clusterId: cluster.id, to: version(to) });
  const view = () => getPlan(scope, planId);
  return { cluster, planId, view, hop: async (minor: string) => hopTo(await view(), minor) };
}

export function only<T>(found: T[]): T {
  expect(found).toHaveLength(1);
  return found[0] as T;
}

export function hopTo(plan: PlanView, minor: string): HopView {
  return only(plan.hops.filter((hop) => version(hop.to).minor === version(minor).minor));
}

export function itemsOf(hop: HopView, kind: ItemView['kind']): ItemView[] {
  return hop.items.filter((item) => item.kind === kind);
}

/** The id of the note of a release that a PR is behind. */
export async function noteId(release: string, pr: number) {
  const where = { type: 'note' as const, release, prs: { has: pr } };
  return (await database().entry.findFirstOrThrow({ where })).id;
}

export async function signOff(scope: TeamScope, planId: string, reached: string) {
  const hopId = hopTo(await getPlan(scope, planId), reached).id;
  await signOffHop(scope, { hopId, reached: version(reached), note: 'The window was closing.' });
}

/** Takes a snapshot of these objects, as `kubectl get` would list them. */
export function show(scope: TeamScope, clusterId: string, objects: object[], { complete = false } = {}) {
  return takeSnapshot(scope, clusterId, read(list(...objects), 'dump.yaml', complete));
}

/** A live FlowSchema, last applied in this version. 1.32 removes `v1beta3`. */
export function flowSchema(name: string, applied: 'v1beta3' | 'v1' = 'v1beta3') {
  const group = 'flowcontrol.apiserver.k8s.io';
  const manifest = JSON.stringify({ apiVersion: `${group}/${applied}`, kind: 'FlowSchema' });
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': manifest };
  return live(`${group}/v1`, `FlowSchema/${name}`, { metadata: { annotations } });
}

/** A live kube-apiserver pod with these feature gates. 1.32 removes `KMSv2` and `KMSv2KDF`. */
export function apiServer(gates: string, release = '1.31.1') {
  const command = ['kube-apiserver', `--feature-gates=${gates}`];
  const container = { name: 'kube-apiserver', image: `registry.k8s.io/kube-apiserver:v${release}`, command };
  return live('v1', 'Pod/kube-system/kube-apiserver-cp-1', { spec: { containers: [container] } });
}

/** A live Deployment with a `gitRepo` volume, which 1.33 turns off. */
export function gitRepoUser(name: string) {
  const volumes = [{ name: 'site', gitRepo: { repository: 'https://example.com/site.git' } }];
  const spec = { containers: [{ name, image: 'example.com/web:1' }], volumes };
  return live('apps/v1', `Deployment/web/${name}`, { spec: { template: { spec } } });
}

/** A live Service with an annotation that 1.33 deprecates, which is a warning. */
export function hintedService(name: string, hinted = true) {
  const annotations = hinted ? { 'service.kubernetes.io/topology-mode': 'Auto' } : {};
  return live('v1', `Service/web/${name}`, { metadata: { annotations } });
}

/** Every row that belongs to a team, as text. */
export async function teamRows() {
  const tables = await database().$queryRaw<{ name: string }[]>`
    SELECT table_name::text AS name FROM information_schema.columns
    WHERE table_schema = 'public' AND column_name = 'teamId' ORDER BY 1`;
  const everything = tables.map(({ name }) => `SELECT t::text AS row FROM "${name}" t`).join(' UNION ALL ');
  const rows = await database().$queryRawUnsafe<{ row: string }[]>(`${everything} ORDER BY 1`);
  return rows.map(({ row }) => row);
}

/** The write is refused with this code, and no team's row has changed. */
export async function expectRefused(write: () => Promise<unknown>, code: RefusalCode, message = /./) {
  const before = await teamRows();
  await expect(write()).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  expect(await teamRows()).toEqual(before);
}

export function way({ hops }: PlanView) {
  return hops.map(({ from, to, state }) => `${from}-${to} ${state}`);
}

export function foundOn(scope: TeamScope, clusterId: string, release: string) {
  return takeSnapshot(scope, clusterId, read(`Server Version: v${release}\n`));
}

/** An item of the team's own, with the work on it that must never be lost. */
export async function ownItem(team: TeamScope, hop: HopView, title = 'Ask the vendor') {
  const itemId = await addItem(team, { hopId: hop.id, title, phase: 'prepare' });
  await changeItem(team, { itemId, assigneeId: team.userId, due: '2027-03-01' });
  await addComment(team, { subject: { itemId }, body: 'Asked.' });
  const work = {
    originId: itemId,
    title,
    assignee: { id: team.userId },
    due: '2027-03-01',
    comments: [{ body: 'Asked.' }],
  };
  return { itemId, work };
}

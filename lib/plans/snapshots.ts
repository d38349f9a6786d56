import { deleteAllSnapshots, deleteSnapshot, nameFile } from '@/lib/findings/corrections';
import type { SnapshotOutcome } from '@/lib/findings/model';
import { outlineOf, pushRepeatedBy } from '@/lib/findings/news';
import type { FileNaming } from '@/lib/findings/schema';
import { addSnapshot, rebuildInventory } from '@/lib/findings/snapshots';
import { notePush } from '@/lib/inventory/collectors';
import { enrol, type Enrolment } from '@/lib/inventory/enrol';
import { isHistory } from '@/lib/inventory/over-time/model';
import { requireCluster } from '@/lib/inventory/queries';
import type { Snapshot } from '@/lib/inventory/snapshot/model';
import { recordEvent, type EventData } from '@/lib/platform/events';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { settleVersion } from './cluster-version';
import { reconcileClusters } from './reconcile/reconcile';

// Snapshots come and go, with the cluster's version, its findings and its plan following in the same transaction.

export type Taken = SnapshotOutcome & { id: string; cluster: string; created: boolean; unchanged: boolean };

/**
 * `to` is a cluster's id, or the names of one that the team may lack. A push is what a collector may have sent. One with no
 * news renews the evidence, and is listed nowhere.
 */
export function takeSnapshot(
  scope: TeamScope,
  to: string | Enrolment,
  snapshot: Snapshot,
  { everyMinutes }: { everyMinutes?: number } = {},
): Promise<Taken> {
  return scope.write('push', async (tx) => {
    const before = await (typeof to === 'string'
      ? requireCluster(tx, { id: to })
      : enrol(tx, scope, to, snapshot));
    const clusterId = before.id;
    const isSent = !!everyMinutes || scope.token === 'push-only' || !!(scope.token && snapshot.collectedAt);
    const outline = isSent ? await outlineOf(tx, clusterId) : undefined;
    const { effect, isFirst, keep, ...evidence } = await addSnapshot(tx, scope, before, snapshot);
    if (!isHistory(effect)) await settleVersion(tx, scope, clusterId);
    const isPush = isSent && !isHistory(effect);
    if (isPush) await notePush(tx, scope, { clusterId, at: new Date(), everyMinutes });
    const { version } = await requireCluster(tx, { id: clusterId });
    const changes = await reconcileClusters(tx, scope.teamId, [clusterId], evidence);
    const { raised, fixed, unconfirmed, lapsed } = changes;
    const reopened = isFirst ? [] : changes.reopened;

    const outcome: SnapshotOutcome = {
      ...{ effect, raised, reopened, fixed, unconfirmed, lapsed },
      version: snapshot.version,
      movedFrom: version === before.version ? null : before.version,
      complete: snapshot.listings.length > 0,
      files: snapshot.files,
      gaps: snapshot.gaps,
    };
    const repeats = isPush ? await pushRepeatedBy(tx, clusterId, outcome, outline) : null;
    const id = await keep(outcome, { isPush, repeats });
    const data = {
      isHistory: isHistory(effect),
      raised: raised.length,
      reopened: reopened.length,
      fixed: fixed.length,
    };
    if (!repeats) await recordEvent(tx, scope, 'snapshot.taken', { clusterId, data });
    return { ...outcome, id, cluster: before.name, created: 'created' in before, unchanged: !!repeats };
  });
}

/** Everything is then as if it had never come, but for what people did on its findings. With no `id`, all of them go. */
export function removeSnapshot(scope: TeamScope, clusterId: string, id: string | null): Promise<void> {
  return correct(scope, clusterId, 'snapshot.removed', { all: id === null }, (tx) =>
    id === null ? deleteAllSnapshots(tx, clusterId) : deleteSnapshot(tx, clusterId, id),
  );
}

export function nameNodeFile(scope: TeamScope, clusterId: string, naming: FileNaming): Promise<void> {
  return correct(scope, clusterId, 'snapshot.named', {}, (tx) => nameFile(tx, clusterId, naming));
}

function correct(
  scope: TeamScope,
  clusterId: string,
  kind: 'snapshot.removed' | 'snapshot.named',
  data: EventData[typeof kind],
  change: (tx: TeamTransaction) => Promise<void>,
): Promise<void> {
  return scope.write('work', async (tx) => {
    await requireCluster(tx, { id: clusterId });
    await change(tx);
    await recordEvent(tx, scope, kind, { clusterId, data });
    const evidence = await rebuildInventory(tx, scope.teamId, clusterId);
    await settleVersion(tx, scope, clusterId);
    await reconcileClusters(tx, scope.teamId, [clusterId], evidence);
  });
}

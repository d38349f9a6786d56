import type { Enrolment } from '@/lib/inventory/enrol';
import { ownerLabelOf } from '@/lib/inventory/owners/queries';
import { requireCluster } from '@/lib/inventory/queries';
import { readUpload } from '@/lib/inventory/read-upload';
import type { Claims } from '@/lib/inventory/snapshot/read';
import type { Taken } from '@/lib/plans/snapshots';
import type { TeamScope } from '@/lib/teams/scope';
import { inBackground } from './background';
import { inLine } from './line';

interface Body {
  bytes?: number;
  files(): Promise<File[]>;
}

/** The body is read only once the person and the cluster have been checked and there is room, so a refused one never is. */
export async function uploadSnapshot(
  scope: TeamScope,
  cluster: string | Enrolment,
  body: Body,
  { everyMinutes, ...claims }: Claims & { everyMinutes?: number },
): Promise<Taken> {
  scope.require('push');
  return inLine(scope, body.bytes, async (inTurn) => {
    const { to, ownerLabel } = await scope.read(async (tx) => ({
      to: typeof cluster === 'string' ? (await requireCluster(tx, { name: cluster })).id : cluster,
      ownerLabel: await ownerLabelOf(tx),
    }));
    const files = await body.files();
    return inTurn(async () =>
      inBackground(
        'takeSnapshot',
        scope,
        to,
        await readUpload(files, { ...claims, ownerLabel }),
        everyMinutes,
      ),
    );
  });
}

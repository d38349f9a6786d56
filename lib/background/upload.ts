import type { Enrolment } from '@/lib/inventory/enrol';
import { ownerLabelOf } from '@/lib/inventory/owners/queries';
import { getCluster } from '@/lib/inventory/queries';
import { readUpload } from '@/lib/inventory/read-upload';
import type { Claims } from '@/lib/inventory/snapshot/read';
import type { Taken } from '@/lib/plans/snapshots';
import type { TeamScope } from '@/lib/teams/scope';
import { inBackground } from './background';

/** `files` is called only once the person and the cluster have been checked, so a refused upload is never read. */
export async function uploadSnapshot(
  scope: TeamScope,
  cluster: string | Enrolment,
  files: () => Promise<File[]>,
  claims: Claims,
): Promise<Taken> {
  scope.require('push');
  const to = typeof cluster === 'string' ? (await getCluster(scope, cluster)).id : cluster;
  const ownerLabel = await scope.read(ownerLabelOf);
  return inBackground('takeSnapshot', scope, to, await readUpload(await files(), { ...claims, ownerLabel }));
}

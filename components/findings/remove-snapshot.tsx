'use client';

import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { removeSnapshotAction } from './snapshot-actions';
import { useTeam } from '@/components/teams/team-context';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';

/** With a null `snapshotId`, for all of the cluster's. */
export function RemoveSnapshotDialog({
  files,
  isRepeated,
  ...input
}: {
  clusterId: string;
  snapshotId: string | null;
  files?: string;
  isRepeated?: boolean;
}): ReactNode {
  const { slug } = useTeam();
  const isAll = input.snapshotId === null;
  return (
    <FormDialog
      title={isAll ? "Remove all of this cluster's snapshots?" : `Remove the snapshot of ${files}?`}
      description={`The cluster's findings, version and plan will be as if ${isAll ? 'they' : isRepeated ? 'it and the pushes that repeated it' : 'it'} had never come. Ticks, dismissals and comments are kept. This can't be undone, except by uploading the files again.`}
      trigger={
        isAll ? (
          <Button variant="quiet" size="sm" data-command="Remove all snapshots">
            Remove all
          </Button>
        ) : (
          <Button variant="quiet" size="sm" aria-label="Remove this snapshot" className="-mt-1 -mr-1.5">
            <Trash2 />
          </Button>
        )
      }
      submit={isAll ? 'Remove all' : 'Remove'}
      variant="danger"
      action={() => removeSnapshotAction(slug, input)}
      onDone={() => toast.success(isAll ? 'Snapshots removed' : 'Snapshot removed')}
    />
  );
}

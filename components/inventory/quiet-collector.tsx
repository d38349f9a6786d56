'use client';

import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { useTeam } from '@/components/teams/team-context';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/notice';
import { TimeAgo } from '@/components/ui/time';
import type { Collector } from '@/lib/inventory/collectors';
import { counted } from '@/lib/platform/wording';
import { forgetCollectorAction } from './actions';

function inWords(minutes: number): string {
  const hours = Math.max(1, Math.round(minutes / 60));
  return hours > 36 ? counted(Math.round(hours / 24), 'day') : hours > 1 ? `${hours} hours` : 'hour';
}

export function QuietCollector({ clusterId, lastPushAt, everyMinutes }: Collector): ReactNode {
  const { slug, canWork } = useTeam();
  return (
    <Notice tone="warning" role="group" aria-label="Quiet collector">
      <p>
        <strong className="font-semibold">The collector has gone quiet.</strong> It last pushed{' '}
        <TimeAgo at={lastPushAt} />, and is expected at least every {inWords(everyMinutes)}.
      </p>
      <p>
        See whether its CronJob is suspended, and read its last job&apos;s log. The usual causes are a token
        that was revoked or whose maker has left, and a cluster that was renamed here or rebuilt.
      </p>
      {canWork && (
        <FormDialog
          title="Forget this cluster's collector?"
          description="For one that was removed on purpose. Its snapshots stay, and it is watched again if it comes back."
          trigger={
            <Button size="sm" className="mt-1" data-command="Forget the collector">
              Forget the collector
            </Button>
          }
          submit="Forget"
          action={() => forgetCollectorAction(slug, clusterId)}
          onDone={() => toast.success('Collector forgotten')}
        />
      )}
    </Notice>
  );
}

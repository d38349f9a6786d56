import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { FoldedNotice, Notice } from '@/components/ui/notice';
import { ProgressBar } from '@/components/ui/progress';
import { Refreshing } from '@/components/ui/refreshing';
import { TimeAgo } from '@/components/ui/time';
import { ageInWords } from '@/lib/catalog/releases/newest';
import type { SyncStatus } from '@/lib/catalog/sync/queries';
import { counted, listed } from '@/lib/platform/wording';

/** A sync's progress, or why the notes are missing or old. Nothing while all is well. */
export function SyncNotice({ status, className }: { status: SyncStatus; className?: string }): ReactNode {
  const { state, done, total, products, hasNotes, newest } = status;
  if (state === 'running' || state === 'waiting') {
    const counts = state === 'running' && total > 0 ? { done, total } : null;
    return (
      <Progress what="the release notes, newest first" unit="minors" counts={counts} className={className} />
    );
  }
  if (products && state !== 'failed') {
    return (
      <Progress
        what="add-ons’ and providers’ notes"
        unit="products"
        counts={products}
        className={className}
      />
    );
  }
  if (state !== 'failed' && hasNotes && !status.stale && !newest?.overdue) return null;
  return (
    <FoldedNotice
      className={className}
      open={!hasNotes || state === 'failed'}
      title={hasNotes ? 'The release notes may be out of date.' : 'No release notes are loaded.'}
      summary={state === 'off' ? 'Syncing is turned off.' : status.error}
    >
      {newest && <p>{ageInWords(newest)}</p>}
      <p>
        {state === 'idle' ? (
          'If the notes come from a mirror, bring it up to date'
        ) : (
          <>
            Set <code>PILOTAGE_UPSTREAM</code> to a mirror’s folder or URL and restart
          </>
        )}
        , or as an administrator{' '}
        <Link href="/admin/sync" className="link">
          {state === 'off' ? 'upload changelog files' : 'try again or upload changelog files'}
        </Link>
        .
      </p>
    </FoldedNotice>
  );
}

interface ProgressProps {
  what: string;
  unit: string;
  counts: { done: number; total: number } | null;
  className?: string;
}

function Progress({ what, unit, counts, className }: ProgressProps): ReactNode {
  return (
    <Notice tone="accent" role="status" className={className}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <p>
          Syncing {what}
          {counts ? `: ${counts.done} of ${counts.total} ${unit}.` : '…'}
        </p>
        <ProgressBar label="Sync" value={counts?.done ?? 0} max={counts?.total ?? 1} className="w-40" />
      </div>
      <Refreshing />
    </Notice>
  );
}

export function Freshness({ status: { currentAt, newest } }: { status: SyncStatus }): ReactNode {
  if (!newest) return null;
  return (
    <span>
      Notes up to {newest.version} ({counted(newest.ageDays, 'day')} old)
      {currentAt && (
        <>
          , synced <TimeAgo at={currentAt} />
        </>
      )}
    </span>
  );
}

/** For any other product than Kubernetes, whose age says nothing of theirs. */
export function ProductSyncNotice({
  status,
  unread,
  className,
}: {
  status: SyncStatus;
  unread: number;
  className?: string;
}): ReactNode {
  if (unread === 0 || status.products)
    return <SyncNotice status={{ ...status, newest: null }} className={className} />;
  return (
    <Notice tone="warning" className={className}>
      {counted(unread, 'file')} of this product could not be synced, so what is here may be old or incomplete.
      An administrator can{' '}
      <Link href="/admin/sync" className="link">
        see why
      </Link>
      .
    </Notice>
  );
}

export function MissingNotes({ releases }: { releases: string[] }): ReactNode {
  if (releases.length === 0) return null;
  return (
    <Notice tone="warning">
      <strong className="font-semibold">Not checked:</strong> there are no final notes here for{' '}
      {listed(releases)}, so changes in {releases.length === 1 ? 'it' : 'them'} may be missing below.
    </Notice>
  );
}

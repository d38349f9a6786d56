'use client';

import { useMemo, type ReactNode } from 'react';
import { nameOf } from '@/components/teams/person';
import { Badge } from '@/components/ui/badge';
import { Folded } from '@/components/ui/folded';
import { unpack, type Packed, type Sent } from '@/components/ui/packed';
import { CodeText } from '@/components/ui/prose';
import { TimeAgo } from '@/components/ui/time';
import type { SnapshotHistory as History, SnapshotSummary } from '@/lib/findings/cluster-report';
import { isHistory } from '@/lib/inventory/over-time/model';
import { dayOf, formatDay } from '@/lib/platform/dates';
import { counted, listed } from '@/lib/platform/wording';
import { changesOf, remarkOn } from './outcome';
import { RemoveSnapshotDialog } from './remove-snapshot';

interface Props {
  history: Packed<History>;
  clusterId: string;
  editable: boolean;
}

const FIRST_SHOWN = 5;
const MOST_LISTED = 12;

function Some({ title, lines }: { title: string; lines: string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div>
      <p className="font-semibold">{title}</p>
      <ul className="text-muted list-disc space-y-0.5 pl-4 wrap-anywhere">
        {lines.slice(0, MOST_LISTED).map((line, index) => (
          <li key={index}>
            <CodeText>{line}</CodeText>
          </li>
        ))}
        {lines.length > MOST_LISTED && <li>And {lines.length - MOST_LISTED} more.</li>}
      </ul>
    </div>
  );
}

/** What each snapshot changed, newest first. */
export function SnapshotHistory({ history, clusterId, editable }: Props): ReactNode {
  const { snapshots, folded } = useMemo(() => unpack(history), [history]);
  const list = (label: string, some: Sent<SnapshotSummary>[]): ReactNode => (
    <ol aria-label={label} className="card divide-y">
      {some.map((snapshot) => (
        <Entry key={snapshot.id} snapshot={snapshot}>
          {editable && (
            <RemoveSnapshotDialog
              clusterId={clusterId}
              snapshotId={snapshot.id}
              files={filesOf(snapshot) || 'this collection'}
              isRepeated={!!snapshot.unchangedUntil}
            />
          )}
        </Entry>
      ))}
    </ol>
  );
  const earlier = snapshots.slice(FIRST_SHOWN);
  return (
    <div className="space-y-2">
      {snapshots.length > 0 && list('Snapshots', snapshots.slice(0, FIRST_SHOWN))}
      {earlier.length > 0 && (
        <Folded summary={`${earlier.length} earlier`}>{list('Earlier snapshots', earlier)}</Folded>
      )}
      {folded && (
        <p className="text-muted text-xs">
          {counted(folded.count, 'older snapshot')}, up to {formatDay(dayOf(new Date(folded.until)))}, are
          folded together. They still count, and can no longer be removed one by one.
        </p>
      )}
    </div>
  );
}

function filesOf({ files, isPush }: Sent<SnapshotSummary>): string {
  const names = files.map(({ name }) => name).filter((name) => !(isPush && name === 'upload'));
  return listed(names, 2);
}

function Entry({ snapshot, children }: { snapshot: Sent<SnapshotSummary>; children: ReactNode }): ReactNode {
  const { at, by, version, complete, effect, files, gaps, unchangedUntil } = snapshot;
  const [changes, remark] = [changesOf(snapshot), remarkOn(snapshot)];
  return (
    <li className="space-y-1 px-3 pt-2 pb-1 text-xs">
      <div className="flex items-start justify-between gap-2">
        <p className="text-muted min-w-0 wrap-anywhere">
          <span className="text-ink block font-medium">{filesOf(snapshot) || 'A collection'}</span>
          {nameOf(by)}, <TimeAgo at={new Date(at)} />
          {version && ` · ${version}`}
          {complete && ' · complete'}
        </p>
        {children}
      </div>
      <p className="flex flex-wrap gap-1.5">
        {changes.map(({ label, tone, summaries }) => (
          <Badge key={label} tone={tone}>
            {summaries.length} {label.toLowerCase()}
          </Badge>
        ))}
        {changes.length === 0 && (
          <Badge>{isHistory(effect) ? 'History only' : 'No change in findings'}</Badge>
        )}
        {gaps.length > 0 && <Badge tone="danger">{counted(gaps.length, 'part')} not read</Badge>}
      </p>
      {unchangedUntil && (
        <p className="text-muted">
          No news in later pushes, the last <TimeAgo at={new Date(unchangedUntil)} />
        </p>
      )}
      {remark && <p>{remark}</p>}
      <Folded summary="Details">
        <div className="space-y-2 pb-2">
          {changes.map(({ label, summaries }) => (
            <Some key={label} title={label} lines={summaries} />
          ))}
          <Some
            title="Not read"
            lines={gaps.map(({ file, line, reason }) => `${file}${line ? `, line ${line}` : ''}: ${reason}`)}
          />
          <Some
            title="Files"
            lines={files.map(
              ({ name, readAs, objects }) =>
                `${name}: ${readAs ?? 'not understood'}${objects ? `, ${counted(objects, 'object')}` : ''}`,
            )}
          />
        </div>
      </Folded>
    </li>
  );
}

import type { ReactNode } from 'react';
import { DueBadge } from '@/components/plans/due-badge';
import { Badge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { CodeText } from '@/components/ui/prose';
import { formatMinor, version } from '@/lib/kubernetes/version';
import { paths, withQuery } from '@/lib/platform/paths';
import type { AssignedWork } from '@/lib/rollouts/under-way';

export function MyItems({ items, team }: { items: AssignedWork[]; team: string }): ReactNode {
  return (
    <ul aria-label="My items" className="card divide-y">
      {items.map(({ id, title, status, due, planId, hop, cluster, task }) => (
        <li key={id}>
          <Link
            href={
              task
                ? withQuery(paths.rollout(team, task.rolloutId), {
                    view: 'checklist',
                    wave: 'all',
                    hop: formatMinor(version(hop)),
                  })
                : withQuery(paths.plan(team, planId), { item: id })
            }
            className="hover:bg-sunken/60 flex flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2 -outline-offset-2"
          >
            <span className="line-clamp-2 min-w-0 flex-1 basis-64 wrap-anywhere">
              <CodeText>{title}</CodeText>
            </span>
            {status === 'blocked' && <Badge tone="danger">Blocked</Badge>}
            {due && <DueBadge due={due} />}
            <span className="text-muted max-w-60 truncate text-xs">
              {task ? `${task.clusters} clusters` : cluster}, to {hop}
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

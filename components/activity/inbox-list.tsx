'use client';

import { clsx } from 'clsx';
import { AtSign, BellOff, Check, Reply, ShieldAlert, UserRound, Undo2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { startTransition, useOptimistic, type ReactNode } from 'react';
import { markReadAction } from './actions';
import { useTeam } from '@/components/teams/team-context';
import { attemptOrToast } from '@/components/ui/attempt';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { CodeText } from '@/components/ui/prose';
import { TimeAgo } from '@/components/ui/time';
import type { InboxLine } from '@/lib/activity/inbox';
import { DEEDS } from '@/lib/activity/inbox-words';

const ICONS = {
  mention: AtSign,
  reply: Reply,
  assignment: UserRound,
  news: ShieldAlert,
  destination: BellOff,
};

export function InboxList({ lines: stored }: { lines: InboxLine[] }): ReactNode {
  const { slug } = useTeam();
  const router = useRouter();
  const [lines, show] = useOptimistic(stored, (current, { ids, read }: { ids: number[]; read: boolean }) =>
    current.map((line) => (ids.includes(line.id) ? { ...line, read } : line)),
  );
  function mark(ids: number[], read: boolean, thenGoTo?: string): void {
    startTransition(async () => {
      show({ ids, read });
      await attemptOrToast(() => markReadAction(slug, { ids, read }));
      if (thenGoTo) router.push(thenGoTo);
    });
  }
  const unread = lines.filter((line) => !line.read).map((line) => line.id);

  return (
    <>
      <div className="mb-2 flex h-8 items-center justify-between">
        <p role="status" className="text-muted">
          {unread.length ? `${unread.length} unread` : 'Nothing unread'}
        </p>
        {unread.length > 0 && <Button onClick={() => mark(unread, true)}>Mark all as read</Button>}
      </div>
      <ul aria-label="Inbox" className="card divide-y">
        {lines.map(({ id, kind, read, actor, cluster, subject, href, quote, at }) => {
          const Icon = ICONS[kind];
          return (
            <li key={id} className="flex gap-3 py-2.5 pr-2 pl-3">
              <Icon className={clsx('mt-0.5', read ? 'text-edge' : 'text-accent')} />
              <Link
                href={href ?? ''}
                className="min-w-0 flex-1 wrap-anywhere"
                onNavigate={(event) => {
                  if (read || !href) return;
                  event.preventDefault();
                  mark([id], true, href);
                }}
              >
                <span className="text-muted block text-xs">
                  {!read && <span className="text-accent font-semibold">Unread · </span>}
                  {actor?.name} {DEEDS[kind]}
                  {cluster && ` in ${cluster}`}, <TimeAgo at={at} />
                </span>
                <span className={clsx('block', !read && 'font-medium')}>
                  <CodeText>{subject ?? 'On the plan'}</CodeText>
                </span>
                {quote && <span className="text-muted mt-0.5 block border-l-2 pl-2">{quote}</span>}
              </Link>
              <Button
                variant="quiet"
                size="sm"
                aria-label={read ? 'Mark as unread' : 'Mark as read'}
                title={read ? 'Mark as unread' : 'Mark as read'}
                onClick={() => mark([id], !read)}
              >
                {read ? <Undo2 /> : <Check />}
              </Button>
            </li>
          );
        })}
      </ul>
    </>
  );
}

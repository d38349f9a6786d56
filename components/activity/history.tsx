import type { ReactNode } from 'react';
import { nameOf } from '@/components/teams/person';
import { Avatar } from '@/components/ui/avatar';
import { ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { CodeText } from '@/components/ui/prose';
import { TimeAgo } from '@/components/ui/time';
import type { History } from '@/lib/activity/history';

interface Props extends History {
  /** The address of its first page. */
  href: string;
  namesClusters?: boolean;
}

/** The page of a history that an address asks for. */
export function beforeIn({ before = '' }: Record<string, string>): number | undefined {
  return /^\d{1,15}$/.test(before) ? Number(before) : undefined;
}

export function HistoryList({ events, next, href: first, namesClusters }: Props): ReactNode {
  return (
    <>
      <ol aria-label="History" className="card divide-y">
        {events.map(({ id, actor, did, subject, href, cluster, quote, at }) => (
          <li key={id} className="flex gap-x-2.5 px-3 py-2 max-sm:flex-wrap">
            <Avatar name={actor?.name ?? 'Pilotage'} />
            <div className="min-w-0 flex-1 pt-0.5 wrap-anywhere">
              <span className="font-medium">{actor ? nameOf(actor) : 'Pilotage'}</span>{' '}
              <span className="text-muted">{did}</span>{' '}
              {subject &&
                (href ? (
                  <Link href={href} className="decoration-edge/50 underline underline-offset-2">
                    <CodeText>{subject}</CodeText>
                  </Link>
                ) : (
                  <CodeText>{subject}</CodeText>
                ))}
              {namesClusters && cluster && <span className="text-muted"> · {cluster}</span>}
              {quote && <p className="text-muted mt-1 border-l-2 pl-2">{quote}</p>}
            </div>
            <span className="text-muted text-xs whitespace-nowrap max-sm:w-full max-sm:pl-8.5 sm:pt-1">
              <TimeAgo at={at} />
            </span>
          </li>
        ))}
      </ol>
      {next && (
        <ButtonLink className="mt-3" href={`${first}&before=${next}`}>
          Earlier
        </ButtonLink>
      )}
    </>
  );
}

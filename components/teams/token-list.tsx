import { clsx } from 'clsx';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Section } from '@/components/ui/page';
import { TimeAgo } from '@/components/ui/time';
import { publicUrl } from '@/lib/auth/visitor';
import type { TeamScope, TokenAccess } from '@/lib/teams/scope';
import type { ApiToken } from '@/lib/teams/tokens';
import { NewTokenDialog, RevokeTokenDialog, TakeOverTokenDialog } from './token-dialogs';

const ACCESS_LABELS: Record<TokenAccess, string> = {
  'read-only': 'Read-only',
  'read-write': 'Read-write',
  'push-only': 'Push-only',
};

export async function TokenSection({
  scope,
  tokens,
}: {
  scope: TeamScope;
  tokens: ApiToken[];
}): Promise<ReactNode> {
  return (
    <Section
      id="tokens"
      title="API tokens"
      hint={
        <>
          A token lets a script act as its maker in this team.{' '}
          <a href="/api/v1/openapi.json" className="underline">
            OpenAPI document
          </a>
        </>
      }
      actions={<NewTokenDialog canWrite={scope.can('work')} url={await publicUrl()} />}
    >
      {tokens.length === 0 ? (
        <p className="card text-muted px-4 py-3">
          {scope.can('manage') ? 'The team has' : 'You have'} no tokens. Make one for a script, for CI or for{' '}
          <code>pilotage collect --push</code>.
        </p>
      ) : (
        <ul aria-label="API tokens" className="card divide-y">
          {tokens.map((token) => (
            <TokenRow key={token.id} token={token} isMine={token.createdBy.id === scope.userId} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function TokenRow({ token, isMine }: { token: ApiToken; isMine: boolean }): ReactNode {
  const { id, name, access, stopped, createdBy, createdAt, lastUsedAt } = token;
  return (
    <li className="flex flex-wrap items-center gap-3 px-4 py-2.5">
      <KeyRound className="text-muted" />
      <div className="min-w-0 flex-1 basis-40">
        <p className="truncate font-medium">{name}</p>
        <p className="text-muted text-xs wrap-anywhere">
          Acts as {createdBy.name}. Made <TimeAgo at={createdAt} />,{' '}
          {lastUsedAt ? 'last used ' : 'never used'}
          {lastUsedAt && <TimeAgo at={lastUsedAt} />}
        </p>
        {access === 'push-only' && (
          <p className={clsx('text-xs wrap-anywhere', stopped ? 'text-danger' : 'text-muted')}>
            {stopped
              ? `Its pushes are refused, as ${createdBy.name} is now a viewer.`
              : `Its collectors stop if ${createdBy.name} leaves the team.`}
          </p>
        )}
      </div>
      <Badge>{ACCESS_LABELS[access]}</Badge>
      {access === 'push-only' && !isMine && (
        <TakeOverTokenDialog id={id} name={name} maker={createdBy.name} />
      )}
      <RevokeTokenDialog id={id} name={name} />
    </li>
  );
}

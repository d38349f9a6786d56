import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Section } from '@/components/ui/page';
import { Row, Rows } from '@/components/ui/rows';
import { TimeAgo } from '@/components/ui/time';
import type { TeamScope, TokenAccess } from '@/lib/teams/scope';
import type { ApiToken } from '@/lib/teams/tokens';
import { NewTokenDialog, RevokeTokenDialog, TakeOverTokenDialog } from './token-dialogs';

const ACCESS_LABELS: Record<TokenAccess, string> = {
  'read-only': 'Read-only',
  'read-write': 'Read-write',
  'push-only': 'Push-only',
};

export function TokenSection({ scope, tokens }: { scope: TeamScope; tokens: ApiToken[] }): ReactNode {
  return (
    <Section
      id="tokens"
      title="API tokens"
      hint={
        <>
          For scripts, CI and Prometheus.{' '}
          <a href="/api/v1/openapi.json" className="link">
            OpenAPI document
          </a>
        </>
      }
      actions={<NewTokenDialog />}
    >
      {tokens.length > 0 && (
        <Rows label="API tokens">
          {tokens.map((token) => (
            <TokenRow key={token.id} token={token} isMine={token.createdBy.id === scope.userId} />
          ))}
        </Rows>
      )}
    </Section>
  );
}

function TokenRow({ token, isMine }: { token: ApiToken; isMine: boolean }): ReactNode {
  const { id, name, access, stopped, createdBy, createdAt, lastUsedAt } = token;
  return (
    <Row
      title={
        <>
          {name} <Badge className="ml-1">{ACCESS_LABELS[access]}</Badge>
        </>
      }
      hint={
        <>
          Acts as {createdBy.name}. Made <TimeAgo at={createdAt} />,{' '}
          {lastUsedAt ? 'last used ' : 'never used'}
          {lastUsedAt && <TimeAgo at={lastUsedAt} />}.{' '}
          {stopped ? (
            <span className="text-danger">Its pushes are refused, as {createdBy.name} is now a viewer.</span>
          ) : (
            access === 'push-only' && `Its collectors stop if ${createdBy.name} leaves the team.`
          )}
        </>
      }
      actions={
        <div className="flex">
          {access === 'push-only' && !isMine && (
            <TakeOverTokenDialog id={id} name={name} maker={createdBy.name} />
          )}
          <RevokeTokenDialog id={id} name={name} />
        </div>
      }
    />
  );
}

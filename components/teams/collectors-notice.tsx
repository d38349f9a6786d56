import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { listed } from '@/lib/platform/wording';
import type { ApiToken } from '@/lib/teams/tokens';

/** Before a person leaves or becomes a viewer: the collectors that would stop, among these tokens of theirs. */
export function CollectorsNotice({ tokens }: { tokens: ApiToken[] }): ReactNode {
  const names = tokens
    .filter(({ access, stopped }) => access === 'push-only' && !stopped)
    .map(({ name }) => `“${name}”`);
  if (names.length === 0) return null;
  return (
    <Notice tone="warning">
      Every collector that pushes with {listed(names)} will stop. To keep them going, an owner who stays can
      first take over {names.length > 1 ? 'these tokens' : 'that token'}, under API tokens in the team’s
      settings.
    </Notice>
  );
}

'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { dayOf, formatDay } from '@/lib/platform/dates';
import type { SecretLink } from '@/lib/teams/links';
import { revokeLinkAction } from './link-actions';
import { useTeam } from './team-context';

export function LinkList({ label, links }: { label: string; links: SecretLink[] }): ReactNode {
  const { slug } = useTeam();
  return (
    <ul aria-label={label} className="card divide-y">
      {links.map(({ id, name, createdBy, expiresAt, canRevoke }) => (
        <li key={id} className="flex min-h-11 items-center gap-3 px-4 py-1.5">
          <p className="text-muted min-w-0 flex-1 wrap-anywhere">
            <span className="text-ink font-medium">{name}</span>, made by {createdBy.name}
            {expiresAt && `, until ${formatDay(dayOf(expiresAt))}`}
          </p>
          {canRevoke && (
            <FormDialog
              title={`Revoke this link for ${name}?`}
              description="It stops working at once, for everyone who has it."
              trigger={
                <Button variant="quiet" aria-label={`Revoke the link for ${name}`}>
                  Revoke
                </Button>
              }
              submit="Revoke"
              variant="danger"
              action={() => revokeLinkAction(slug, id)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}

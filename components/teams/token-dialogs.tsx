'use client';

import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { createTokenAction, revokeTokenAction, takeOverTokenAction } from './token-actions';
import { Button } from '@/components/ui/button';
import { FormDialog, RemovalDialog } from '@/components/ui/dialog';
import { InputField, SelectField } from '@/components/ui/inputs';
import { SecretDialog } from '@/components/ui/secret-dialog';
import { useTeam } from './team-context';

export function NewTokenDialog(): ReactNode {
  const { slug, canWork } = useTeam();
  return (
    <SecretDialog
      kind="token"
      title="New API token"
      description="It acts under your name until it is revoked, or you leave the team."
      trigger={
        <Button>
          <Plus /> New token
        </Button>
      }
      draft="new-token"
      action={(fields) => createTokenAction(slug, fields)}
      next={
        <p>
          Send it as <code>Authorization: Bearer …</code>, or give it to the command as{' '}
          <code>PILOTAGE_TOKEN</code>.
        </p>
      }
    >
      <InputField label="Name" name="name" required maxLength={60} placeholder="Dashboard" />
      <SelectField
        label="Access"
        name="access"
        hint={
          canWork
            ? 'Read-write can also upload snapshots, decide, comment, and change clusters and plans. Push-only sends snapshots and reads nothing back.'
            : "A viewer's tokens are read-only."
        }
      >
        <option value="read-only">Read-only</option>
        {canWork && <option value="read-write">Read-write</option>}
        {canWork && <option value="push-only">Push-only</option>}
      </SelectField>
    </SecretDialog>
  );
}

export function TakeOverTokenDialog({
  id,
  name,
  maker,
}: {
  id: string;
  name: string;
  maker: string;
}): ReactNode {
  const { slug } = useTeam();
  return (
    <FormDialog
      title={`Take over ${name}?`}
      description={`It then pushes under your name, and its collectors go on if ${maker} leaves. Anyone who has a copy of it can still push.`}
      trigger={
        <Button variant="quiet" aria-label={`Take over ${name}`}>
          Take over
        </Button>
      }
      submit="Take over"
      action={() => takeOverTokenAction(slug, id)}
    />
  );
}

export function RevokeTokenDialog({ id, name }: { id: string; name: string }): ReactNode {
  const { slug } = useTeam();
  return (
    <RemovalDialog
      verb="Revoke"
      name={name}
      description="Scripts and collectors that use it stop working at once. What it did stays."
      action={() => revokeTokenAction(slug, id)}
    />
  );
}

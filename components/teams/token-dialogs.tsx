'use client';

import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { createTokenAction, revokeTokenAction, takeOverTokenAction } from './token-actions';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copy';
import { Dialog, FormDialog } from '@/components/ui/dialog';
import { Form } from '@/components/ui/form';
import { InputField, SelectField } from '@/components/ui/inputs';
import { collectorCommands } from '@/lib/inventory/collect/install';
import { useTeam } from './team-context';

export function NewTokenDialog({ canWrite, url }: { canWrite: boolean; url: string }): ReactNode {
  const { slug } = useTeam();
  const [token, setToken] = useState<string | null>(null);
  const [onlyPushes, setOnlyPushes] = useState(false);
  return (
    <Dialog
      title="New API token"
      description="It acts under your name until it is revoked, or you leave the team."
      trigger={
        <Button>
          <Plus /> New token
        </Button>
      }
      large={token !== null && onlyPushes}
      onClose={() => setToken(null)}
    >
      {() =>
        token ? (
          <div role="status" className="space-y-2">
            <Copyable text={token} what="the token" />
            <p className="text-muted text-xs">
              Copy it now: it is not shown again. {onlyPushes ? 'Export it as' : 'Send it as'}{' '}
              <code>{onlyPushes ? 'PILOTAGE_TOKEN' : 'Authorization: Bearer …'}</code>
            </p>
            {onlyPushes && <CollectorCommands url={url} />}
          </div>
        ) : (
          <Form
            draft="new-token"
            submit="Create token"
            action={(fields) => {
              setOnlyPushes(fields.access === 'push-only');
              return createTokenAction(slug, fields);
            }}
            onDone={setToken}
          >
            <InputField label="Name" name="name" required maxLength={60} placeholder="Nightly snapshots" />
            <SelectField
              label="Access"
              name="access"
              hint={
                canWrite
                  ? 'Read-write can also upload snapshots, decide, comment, and change clusters and plans. Push-only sends snapshots and reads nothing back.'
                  : "A viewer's tokens are read-only."
              }
            >
              <option value="read-only">Read-only</option>
              {canWrite && <option value="read-write">Read-write</option>}
              {canWrite && <option value="push-only">Push-only, for collectors</option>}
            </SelectField>
          </Form>
        )
      }
    </Dialog>
  );
}

function CollectorCommands({ url }: { url: string }): ReactNode {
  const { enrol, install } = collectorCommands(url);
  return (
    <>
      <p className="pt-3">Add every cluster of your kubeconfig, once:</p>
      <Copyable text={enrol} what="the command that adds clusters" />
      <p className="pt-3">
        Keep a cluster current, with a collector in it. Run this in Pilotage’s folder, with your image of
        Pilotage and the cluster’s name:
      </p>
      <Copyable text={install} what="the commands that install the collector" />
    </>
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
    <FormDialog
      title={`Revoke ${name}?`}
      description="Scripts and collectors that use it stop working at once. What it did stays."
      trigger={
        <Button variant="quiet" aria-label={`Revoke ${name}`}>
          Revoke
        </Button>
      }
      submit="Revoke"
      variant="danger"
      action={() => revokeTokenAction(slug, id)}
    />
  );
}

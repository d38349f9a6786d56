'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copy';
import { InputField } from '@/components/ui/inputs';
import { SecretDialog } from '@/components/ui/secret-dialog';
import { collectorCommands } from '@/lib/inventory/collect/install';
import { useTeam } from './team-context';
import { createTokenAction } from './token-actions';

export function CollectorDialog({ url }: { url: string }): ReactNode {
  const { slug } = useTeam();
  const { enrol, install } = collectorCommands(url);
  return (
    <SecretDialog
      large
      kind="token"
      title="Set up collectors"
      description="A collector is a CronJob that reads its cluster and changes nothing. One token serves the whole fleet. It can only push snapshots, and ends if you leave the team."
      trigger={<Button aria-label="Set up collectors">Set up</Button>}
      action={({ name }) => createTokenAction(slug, { name, access: 'push-only' })}
      next={
        <ol className="list-inside list-decimal space-y-3 [&_div]:mt-1.5">
          <li>
            Put it in your shell’s <code>PILOTAGE_TOKEN</code>.
          </li>
          <li>
            Add every cluster of your kubeconfig, once.
            <Copyable text={enrol} what="the command that adds clusters" />
          </li>
          <li>
            Install a collector in each. Run this in Pilotage’s folder, with your image of Pilotage and the
            cluster’s name.
            <Copyable text={install} what="the commands that install the collector" />
          </li>
        </ol>
      }
    >
      <InputField label="The token’s name" name="name" required maxLength={60} defaultValue="Collectors" />
    </SecretDialog>
  );
}

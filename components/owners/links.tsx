'use client';

import { Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkList } from '@/components/teams/link-list';
import { useTeam } from '@/components/teams/team-context';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/inputs';
import { Section } from '@/components/ui/page';
import { SecretDialog } from '@/components/ui/secret-dialog';
import type { SecretLink } from '@/lib/teams/links';
import { createOwnerLinkAction } from './actions';

export function ShareDialog({ owner, days }: { owner: string; days: number }): ReactNode {
  const { slug } = useTeam();
  return (
    <SecretDialog
      kind="link"
      title={`Share the findings of ${owner}`}
      description="Anyone who has the link can read this owner’s findings, with no account. It shows no comments, people or other owners. It ends early if it is revoked, or you leave the team."
      trigger={
        <Button>
          <Link2 /> Share a link
        </Button>
      }
      action={(fields) => createOwnerLinkAction(slug, { ...fields, name: owner })}
    >
      <InputField
        label="Days that it lasts"
        name="days"
        type="number"
        required
        min={1}
        max={365}
        defaultValue={days}
      />
    </SecretDialog>
  );
}

export function OwnerLinks({ links }: { links: SecretLink[] }): ReactNode {
  return (
    links.length > 0 && (
      <Section title="Read-only links" hint="Anyone who has one can read that owner’s findings.">
        <LinkList label="Read-only links" links={links} />
      </Section>
    )
  );
}

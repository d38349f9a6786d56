'use client';

import { UserPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { inviteAction } from './actions';
import { Button } from '@/components/ui/button';
import { InputField, Options, SelectField } from '@/components/ui/inputs';
import { SecretDialog } from '@/components/ui/secret-dialog';
import { ROLE_HINT, ROLE_LABELS } from './roles';
import { useTeam } from './team-context';

export function InviteDialog({ days, canMail }: { days: number; canMail: boolean }): ReactNode {
  const { slug } = useTeam();
  const [address, setAddress] = useState<string>();
  return (
    <SecretDialog
      kind="link"
      title="Invite a teammate"
      description={`The link works once, for ${days} days.`}
      trigger={
        <Button variant="primary" data-command="Invite a teammate">
          <UserPlus /> Invite
        </Button>
      }
      action={(fields) => {
        setAddress(fields.address);
        return inviteAction(slug, fields);
      }}
      next={
        <p className="wrap-anywhere">
          {address ? `It is also being mailed to ${address}.` : 'Send it any way you like.'}
        </p>
      }
    >
      <SelectField label="Role" name="role" hint={ROLE_HINT}>
        <Options labels={ROLE_LABELS} />
      </SelectField>
      {canMail && (
        <InputField
          label="Mail it to"
          name="address"
          type="email"
          autoComplete="off"
          hint="Optional. You get the link either way."
        />
      )}
    </SecretDialog>
  );
}

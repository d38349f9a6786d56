'use client';

import { useRef, useState, type ReactNode } from 'react';
import { removeMemberAction, revokeInvitationAction, setRoleAction } from './actions';
import { attemptOrToast } from '@/components/ui/attempt';
import { Avatar } from '@/components/ui/avatar';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { FormDialog, RemovalDialog } from '@/components/ui/dialog';
import { Options, Select } from '@/components/ui/inputs';
import { Refreshing } from '@/components/ui/refreshing';
import type { InvitationMail } from '@/lib/mail/invitations';
import type { Role } from '@/lib/platform/database/types';
import { dayOf, formatDay } from '@/lib/platform/dates';
import type { OpenInvitation } from '@/lib/teams/invitations';
import type { Teammate } from '@/lib/teams/members';
import type { ApiToken } from '@/lib/teams/tokens';
import { CollectorsNotice } from './collectors-notice';
import { ROLE_HINT, ROLE_LABELS } from './roles';
import { useTeam } from './team-context';

interface Props {
  members: Teammate[];
  invitations: OpenInvitation[];
  tokens: ApiToken[];
  mails: Record<string, InvitationMail>;
  canManage: boolean;
}

/** A member, and their own tokens. */
interface MemberProps {
  member: Teammate;
  tokens: ApiToken[];
}

const ROW = 'flex flex-wrap items-center gap-3 px-4 py-2.5';

export function MemberList({ members, invitations, tokens, mails, canManage }: Props): ReactNode {
  const { slug, me } = useTeam();
  return (
    <ul aria-label="Members" className="card divide-y">
      {members.map((member) => (
        <li key={member.id} className={ROW}>
          <Avatar name={member.name} />
          <div className="min-w-0 flex-1 basis-52">
            <p className="truncate font-medium">
              {member.name} {member.id === me.id && <span className="text-muted font-normal">(you)</span>}
            </p>
            <p className="text-muted truncate text-xs">{member.email}</p>
          </div>
          {canManage ? (
            <MemberControls
              member={member}
              tokens={tokens.filter(({ createdBy }) => createdBy.id === member.id)}
            />
          ) : (
            <Badge>{ROLE_LABELS[member.role]}</Badge>
          )}
        </li>
      ))}
      {invitations.map(({ id, role, createdBy, expiresAt }) => (
        <li key={id} className={ROW}>
          <p className="text-muted min-w-0 flex-1 basis-40 wrap-anywhere">
            <Badge className="mr-1">Invitation</Badge> {ROLE_LABELS[role]}, from {createdBy.name}, until{' '}
            {formatDay(dayOf(expiresAt))}
            {mails[id] && <span className="mt-0.5 block text-xs">{mails[id].progress}</span>}
          </p>
          {canManage && (
            <Button
              variant="quiet"
              onClick={() => void attemptOrToast(() => revokeInvitationAction(slug, id))}
            >
              Revoke
            </Button>
          )}
        </li>
      ))}
      {Object.values(mails).some(({ isWaiting }) => isWaiting) && <Refreshing />}
    </ul>
  );
}

function MemberControls({ member, tokens }: MemberProps): ReactNode {
  const { id, name } = member;
  const { slug } = useTeam();
  return (
    <div className="ml-auto flex gap-2">
      <RoleChoice member={member} tokens={tokens} />
      <RemovalDialog
        verb="Remove"
        name={name}
        description="Their access ends at once. Their decisions, comments and ticks stay, under their name."
        action={() => removeMemberAction(slug, id)}
      >
        <CollectorsNotice tokens={tokens} />
      </RemovalDialog>
    </div>
  );
}

/** A select changes at the press of a letter or an arrow, so choosing only asks. */
function RoleChoice({ member: { id, name, role }, tokens }: MemberProps): ReactNode {
  const { slug } = useTeam();
  const [asked, setAsked] = useState<Role | null>(null);
  const select = useRef<HTMLSelectElement>(null);
  function close(): void {
    setAsked(null);
    // The dialog holds the focus until it is gone.
    setTimeout(() => select.current?.focus());
  }
  return (
    <>
      <Select
        ref={select}
        aria-label={`Role of ${name}`}
        value={role}
        onChange={(event) => setAsked(event.target.value as Role)}
      >
        <Options labels={ROLE_LABELS} />
      </Select>
      {asked && (
        <FormDialog
          title={`Make ${name} ${asked === 'owner' ? 'an' : 'a'} ${asked}?`}
          description={ROLE_HINT}
          submit="Change role"
          action={() => setRoleAction(slug, { userId: id, role: asked })}
          onClose={close}
        >
          {asked === 'viewer' && <CollectorsNotice tokens={tokens} />}
        </FormDialog>
      )}
    </>
  );
}

'use client';

import type { ReactNode } from 'react';
import { toast } from 'sonner';
import {
  changePasswordAction,
  leaveTeamAction,
  renameAccountAction,
  signOutEverywhereAction,
  unlinkProviderAction,
} from './actions';
import { signOut } from '@/components/shell/signed-in-person';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/inputs';
import { attemptOrToast } from '@/components/ui/attempt';
import { goToProvider } from '@/lib/auth/browser';
import type { TeamSummary } from '@/lib/teams/teams';
import { HiddenUsername, NewPasswordField } from './fields';

export function RenameDialog({ name }: { name: string }): ReactNode {
  return (
    <FormDialog
      title="Change your name"
      description="Teammates see it on your decisions and comments, past ones too."
      trigger={<Button>Change name</Button>}
      submit="Save"
      action={(fields) => renameAccountAction(fields)}
    >
      <InputField
        label="Your name"
        name="name"
        defaultValue={name}
        autoComplete="name"
        required
        maxLength={80}
      />
    </FormDialog>
  );
}

export function PasswordDialog({ email }: { email: string }): ReactNode {
  return (
    <FormDialog
      title="Change your password"
      description="Your other browsers are signed out at once."
      trigger={<Button>Change password</Button>}
      submit="Change password"
      action={(fields) => changePasswordAction(fields)}
      onDone={() => toast.success('Changed your password')}
    >
      <HiddenUsername email={email} />
      <InputField
        label="Current password"
        name="current"
        type="password"
        autoComplete="current-password"
        required
      />
      <NewPasswordField label="New password" />
    </FormDialog>
  );
}

export function LinkButton({ label }: { label: string }): ReactNode {
  return (
    <Button onClick={() => void attemptOrToast(() => goToProvider({ purpose: 'link' }))}>{label}</Button>
  );
}

export function UnlinkDialog({ provider }: { provider: string }): ReactNode {
  return (
    <FormDialog
      title={`Unlink ${provider}?`}
      description="You will sign in with your password only."
      trigger={<Button>Unlink</Button>}
      submit="Unlink"
      variant="danger"
      action={() => unlinkProviderAction()}
    />
  );
}

export function SignOutEverywhereDialog(): ReactNode {
  return (
    <FormDialog
      title="Sign out everywhere?"
      description="Every browser is signed out at once, this one too. API tokens keep working: revoke those in your team's settings."
      trigger={<Button>Sign out everywhere</Button>}
      submit="Sign out everywhere"
      action={async () => {
        const ended = await signOutEverywhereAction();
        return ended.ok ? signOut() : ended;
      }}
    />
  );
}

export function LeaveTeamDialog({ team, children }: { team: TeamSummary; children: ReactNode }): ReactNode {
  return (
    <FormDialog
      title={`Leave ${team.name}?`}
      description="Your work stays, under your name, and your API tokens are revoked. To come back you need an invitation."
      trigger={<Button aria-label={`Leave ${team.name}`}>Leave</Button>}
      submit="Leave"
      variant="danger"
      action={() => leaveTeamAction(team.slug)}
    >
      {children}
    </FormDialog>
  );
}

import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import {
  LeaveTeamDialog,
  LinkButton,
  PasswordDialog,
  RenameDialog,
  SignOutEverywhereDialog,
  UnlinkDialog,
} from '@/components/auth/account-forms';
import { ProviderProblemNotice } from '@/components/auth/provider-form';
import { CollectorsNotice } from '@/components/teams/collectors-notice';
import { MailPreference } from '@/components/mail/preference';
import { ROLE_LABELS } from '@/components/teams/roles';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader, Section } from '@/components/ui/page';
import { Row, Rows } from '@/components/ui/rows';
import { waysIn } from '@/lib/auth/accounts';
import { currentScopes, requireAccount } from '@/lib/auth/visitor';
import { canMail } from '@/lib/mail/mailboxes';
import { preferenceOf } from '@/lib/mail/preferences';
import { readSettings } from '@/lib/platform/settings';
import { listTokens } from '@/lib/teams/tokens';

export const metadata: Metadata = { title: 'Your account' };

export default async function AccountPage(): Promise<ReactNode> {
  const { id, name, email, admin } = await requireAccount('/account');
  const [ways, teams] = await Promise.all([waysIn(id), currentScopes()]);
  const tokens = await Promise.all(teams.map(listTokens));
  const mail = canMail() && (await preferenceOf(id));
  const provider = readSettings().oidc?.label;
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader title="Your account">{admin && <Badge tone="accent">Administrator</Badge>}</PageHeader>
      <ProviderProblemNotice />
      <Rows label="Profile">
        <Row title={name} hint={email} actions={<RenameDialog name={name} />} />
      </Rows>
      {mail && (
        <Section title="E-mail">
          <MailPreference {...mail} />
        </Section>
      )}
      <Section title="Signing in">
        <Rows label="Signing in">
          {ways.password && (
            <Row
              title="Password"
              hint="Changing it signs out your other browsers."
              actions={<PasswordDialog email={email} />}
            />
          )}
          {provider && (
            <Row
              title={`Sign in with ${provider}`}
              hint={ways.provider ? 'Linked to this account.' : 'Not linked yet.'}
              actions={
                ways.provider && ways.password ? (
                  <UnlinkDialog provider={provider} />
                ) : (
                  <LinkButton label={ways.provider ? 'Link again' : 'Link'} />
                )
              }
            />
          )}
          <Row
            title="Browsers"
            hint="Lost a device, or stayed signed in somewhere?"
            actions={<SignOutEverywhereDialog />}
          />
        </Rows>
      </Section>
      <Section title="Teams">
        <Rows label="Teams">
          {teams.map(({ slug, name, role }, index) => (
            <Row
              key={slug}
              title={name}
              hint={ROLE_LABELS[role]}
              actions={
                <LeaveTeamDialog team={{ slug, name }}>
                  <CollectorsNotice
                    tokens={(tokens[index] ?? []).filter(({ createdBy }) => createdBy.id === id)}
                  />
                </LeaveTeamDialog>
              }
            />
          ))}
          {teams.length === 0 && (
            <Row
              title="You are in no team"
              hint="Ask an owner for an invitation link, or start your own."
              actions={<ButtonLink href="/teams/new">New team</ButtonLink>}
            />
          )}
        </Rows>
      </Section>
    </div>
  );
}

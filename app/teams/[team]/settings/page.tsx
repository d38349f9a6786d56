import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { Freshness, SyncNotice } from '@/components/catalog/sync-notice';
import { LabelDialog } from '@/components/owners/label-dialog';
import { CalendarSection } from '@/components/teams/calendar-section';
import { InviteDialog } from '@/components/teams/invite-dialog';
import { MemberList } from '@/components/teams/member-list';
import { ROLE_HINT } from '@/components/teams/roles';
import { TokenSection } from '@/components/teams/token-list';
import { ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { PageHeader, Section } from '@/components/ui/page';
import { currentAccount, requireScope } from '@/lib/auth/visitor';
import { syncStatus } from '@/lib/catalog/sync/queries';
import { ownerLabelOf } from '@/lib/inventory/owners/queries';
import { invitationMails } from '@/lib/mail/invitations';
import { canMail } from '@/lib/mail/mailboxes';
import { paths } from '@/lib/platform/paths';
import { INVITATION_DAYS, listInvitations } from '@/lib/teams/invitations';
import { listLinks } from '@/lib/teams/links';
import { listMembers } from '@/lib/teams/members';
import { listTokens } from '@/lib/teams/tokens';
import { Watched } from '@/components/activity/watched';

export const metadata: Metadata = { title: 'Settings' };

export default async function SettingsPage({ params }: PageInput<'team'>): Promise<ReactNode> {
  const { team } = await params;
  const scope = await requireScope(team, paths.settings(team));
  const [members, invitations, status, account, ownerLabel, tokens, calendars] = await Promise.all([
    listMembers(scope),
    listInvitations(scope),
    syncStatus(),
    currentAccount(),
    scope.read(ownerLabelOf),
    listTokens(scope),
    listLinks(scope, 'calendar'),
  ]);
  const mails = await invitationMails(
    scope,
    invitations.map(({ id }) => id),
  );
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <Watched watch={{ on: 'settings' }} asOf={scope.lastEventId} />
      <PageHeader title="Settings">{scope.name}</PageHeader>
      <Section
        title="Members"
        hint={ROLE_HINT}
        actions={scope.can('manage') && <InviteDialog days={INVITATION_DAYS} canMail={canMail()} />}
      >
        <MemberList
          members={members}
          invitations={invitations}
          tokens={tokens}
          mails={mails}
          canManage={scope.can('manage')}
        />
      </Section>
      <Section
        title="Workload owners"
        hint={
          <span className="wrap-anywhere">
            {ownerLabel ? (
              <>
                The label <code>{ownerLabel}</code> says
              </>
            ) : (
              'A label can say'
            )}{' '}
            which team owns a namespace.{' '}
            <Link href={paths.owners(team)} className="link">
              See the owners
            </Link>
          </span>
        }
        actions={<LabelDialog label={ownerLabel} />}
      />
      <Section
        title="Playbook"
        hint="The steps that every hop gets. Put in your own commands, and hide, move or add steps."
        actions={<ButtonLink href={paths.playbook(team)}>Open the playbook</ButtonLink>}
      />
      <Section
        title="Destinations"
        hint="Hear of new blockers, advisories and deadlines in your chat."
        actions={<ButtonLink href={paths.destinations(team)}>Open the destinations</ButtonLink>}
      />
      <CalendarSection links={calendars} />
      <TokenSection scope={scope} tokens={tokens} />
      <Section
        title="Release notes"
        hint={<Freshness status={status} />}
        actions={account?.admin && <ButtonLink href="/admin/sync">Sync and upload</ButtonLink>}
      >
        <SyncNotice status={status} />
      </Section>
    </div>
  );
}

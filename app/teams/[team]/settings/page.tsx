import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { Watched } from '@/components/activity/watched';
import { Freshness } from '@/components/catalog/sync-notice';
import { CalendarRow } from '@/components/teams/calendar-row';
import { CollectorDialog } from '@/components/teams/collector-dialog';
import { InviteDialog } from '@/components/teams/invite-dialog';
import { MemberList } from '@/components/teams/member-list';
import { ROLE_HINT } from '@/components/teams/roles';
import { TokenSection } from '@/components/teams/token-list';
import { PageHeader, Section } from '@/components/ui/page';
import { Row, Rows } from '@/components/ui/rows';
import { currentAccount, publicUrl, requireScope } from '@/lib/auth/visitor';
import { syncStatus } from '@/lib/catalog/sync/queries';
import { invitationMails } from '@/lib/mail/invitations';
import { canMail } from '@/lib/mail/mailboxes';
import { paths } from '@/lib/platform/paths';
import { INVITATION_DAYS, listInvitations } from '@/lib/teams/invitations';
import { listLinks } from '@/lib/teams/links';
import { listMembers } from '@/lib/teams/members';
import { listTokens } from '@/lib/teams/tokens';

export const metadata: Metadata = { title: 'Settings' };

export default async function SettingsPage({ params }: PageInput<'team'>): Promise<ReactNode> {
  const { team } = await params;
  const scope = await requireScope(team, paths.settings(team));
  const [members, invitations, status, account, tokens, calendars] = await Promise.all([
    listMembers(scope),
    listInvitations(scope),
    syncStatus(),
    currentAccount(),
    listTokens(scope),
    listLinks(scope, 'calendar'),
  ]);
  const mails = await invitationMails(
    scope,
    invitations.map(({ id }) => id),
  );
  const canManage = scope.can('manage');
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <Watched watch={{ on: 'settings' }} asOf={scope.lastEventId} />
      <PageHeader title="Settings">{scope.name}</PageHeader>
      <Section
        title="Members"
        hint={ROLE_HINT}
        actions={canManage && <InviteDialog days={INVITATION_DAYS} canMail={canMail()} />}
      >
        <MemberList {...{ members, invitations, tokens, mails, canManage }} />
      </Section>
      <Section title="Planning">
        <Rows label="Planning">
          <Row
            title="Playbook"
            hint="The steps that every hop gets, with your own commands."
            href={paths.playbook(team)}
          />
          <Row
            title="Workload owners"
            hint="Give each application team a page of only its own findings."
            href={paths.owners(team)}
          />
          <Row
            title="Release notes"
            hint={status.newest ? <Freshness status={status} /> : 'None yet.'}
            href={account?.admin ? '/admin/sync' : undefined}
          />
        </Rows>
      </Section>
      <Section title="Staying current">
        <Rows label="Staying current">
          <Row
            id="collectors"
            title="Collectors"
            hint="Have each cluster send its own snapshots, so that nobody has to upload."
            actions={scope.can('work') && <CollectorDialog url={await publicUrl()} />}
          />
          <Row
            title="Destinations"
            hint="Hear of new blockers, advisories and deadlines in Slack, in Teams or by a webhook."
            href={paths.destinations(team)}
          />
          {canMail() && (
            <Row
              title="Your e-mail"
              hint="Get your own mentions, assignments and due dates by mail."
              href="/account"
            />
          )}
          <CalendarRow links={calendars} />
        </Rows>
      </Section>
      <TokenSection scope={scope} tokens={tokens} />
    </div>
  );
}

import { Users } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { Watched } from '@/components/activity/watched';
import { Corrections } from '@/components/owners/corrections';
import { GapNotice } from '@/components/owners/gap-notice';
import { LabelDialog } from '@/components/owners/label-dialog';
import { OwnerLinks } from '@/components/owners/links';
import { OwnerTable } from '@/components/owners/owner-table';
import { Copyable } from '@/components/ui/copy';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { PageHeader } from '@/components/ui/page';
import { requireScope } from '@/lib/auth/visitor';
import { NOBODY } from '@/lib/inventory/owners/queries';
import { collectCommand } from '@/lib/inventory/snapshot/commands';
import { gapsAmong } from '@/lib/owners/gaps';
import { overviewOf, unownedNamespaces } from '@/lib/owners/overview';
import { paths } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import { listLinks } from '@/lib/teams/links';

export const metadata: Metadata = { title: 'Workload owners' };

export default async function OwnersPage({ params }: PageInput<'team'>): Promise<ReactNode> {
  const { team } = await params;
  const scope = await requireScope(team, paths.owners(team));
  const [{ label, owners, unowned, corrections, clusters }, namespaces, links] = await Promise.all([
    scope.read(overviewOf),
    scope.read(unownedNamespaces),
    listLinks(scope, 'owner'),
  ]);
  const isSetUp = !!label || corrections.length > 0;
  return (
    <div className="mx-auto max-w-4xl">
      <Watched watch={{ on: 'fleet' }} asOf={scope.lastEventId} />
      <PageHeader
        title="Workload owners"
        trail={[{ label: 'Fleet', href: paths.team(team) }]}
        actions={<LabelDialog label={label} />}
      >
        <p className="wrap-anywhere">
          Which application team owns each namespace
          {label && (
            <>
              , by the label <code>{label}</code>
            </>
          )}
          .
        </p>
      </PageHeader>
      <div className="space-y-6">
        {isSetUp && (
          <GapNotice gaps={gapsAmong(clusters)}>
            {clusters.some(({ gap }) => gap === 'no-label') && (
              <>
                <p>
                  Owners come with the next upload or <code>collect --push</code>. Copy a dump script anew, or
                  collect with:
                </p>
                <Copyable text={collectCommand(label)} what="the collect command" />
              </>
            )}
          </GapNotice>
        )}
        {owners.length > 0 ? (
          <OwnerTable owners={owners} team={team} />
        ) : (
          <EmptyState icon={Users} title="No namespace has an owner yet">
            {label
              ? 'No snapshot shows a namespace with this label. Add a new one, or set owners below.'
              : 'Name the label that your namespaces carry, such as team. From the next snapshot on, each owner gets a page of only their findings, to paste into a ticket or share by a link.'}
          </EmptyState>
        )}
        <Corrections
          unowned={namespaces}
          corrections={corrections}
          owners={owners.map(({ name }) => name)}
          clusters={clusters.map(({ id, name }) => [id, name])}
          hint={
            isSetUp && (
              <>
                <Link href={paths.owner(team, NOBODY)} className="link">
                  {counted(unowned.blockers + unowned.unconfirmed, 'blocker')} and{' '}
                  {counted(unowned.warnings, 'warning')}
                </Link>{' '}
                are on no owner’s page: they concern nodes, the control plane, or a namespace that has no
                owner.
              </>
            )
          }
        />
        <OwnerLinks links={links} />
      </div>
    </div>
  );
}

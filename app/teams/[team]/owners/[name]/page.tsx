import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { orNotFound, queryOf, type PageInput } from '@/app/page-data';
import { Watched } from '@/components/activity/watched';
import { ExportMenu } from '@/components/exports/export-menu';
import { OwnerLinks, ShareDialog } from '@/components/owners/links';
import { OwnerFindings } from '@/components/owners/owner-findings';
import { PageHeader } from '@/components/ui/page';
import { requireScope } from '@/lib/auth/visitor';
import { getOwnerReport } from '@/lib/owners/report';
import { LINK_DAYS, ownerInPath } from '@/lib/owners/schema';
import { tallyPhrase } from '@/lib/owners/sentences';
import { paths } from '@/lib/platform/paths';
import { listLinks } from '@/lib/teams/links';

export const metadata: Metadata = { title: 'An owner’s findings' };

export default async function OwnerPage(input: PageInput<'team' | 'name'>): Promise<ReactNode> {
  const [{ team, name }, { all }] = await Promise.all([input.params, queryOf(input)]);
  const owner = ownerInPath(decodeURIComponent(name));
  const here = paths.owner(team, owner);
  const scope = await requireScope(team, here);
  const [report, links] = await Promise.all([
    orNotFound(getOwnerReport(scope, owner)),
    listLinks(scope, 'owner'),
  ]);
  return (
    <div className="mx-auto max-w-4xl">
      <Watched watch={{ on: 'fleet' }} asOf={scope.lastEventId} />
      <PageHeader
        title={owner || 'Findings with no owner'}
        trail={[
          { label: 'Fleet', href: paths.team(team) },
          { label: 'Workload owners', href: paths.owners(team) },
        ]}
        actions={
          <>
            <ExportMenu base={here} hasPrintView={false} />
            {owner && scope.can('work') && <ShareDialog owner={owner} days={LINK_DAYS} />}
          </>
        }
      >
        {tallyPhrase(report)}
      </PageHeader>
      <div className="space-y-6">
        <OwnerFindings report={report} here={here} showsAll={!!all} />
        <OwnerLinks links={links.filter((link) => link.name === owner)} />
      </div>
    </div>
  );
}

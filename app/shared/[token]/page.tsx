import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { orNotFound, queryOf, type PageInput } from '@/app/page-data';
import { ExportMenu } from '@/components/exports/export-menu';
import { OwnerFindings } from '@/components/owners/owner-findings';
import { PageHeader } from '@/components/ui/page';
import { ownerReport } from '@/lib/owners/report';
import { tallyPhrase, titleOf } from '@/lib/owners/sentences';
import { dayOf, formatDay } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import { openLink } from '@/lib/teams/links';

export const metadata: Metadata = { title: 'Findings' };

export default async function SharedPage(input: PageInput<'token'>): Promise<ReactNode> {
  const [{ token }, { all }] = await Promise.all([input.params, queryOf(input)]);
  const { scope, name: owner, expiresAt } = await orNotFound(openLink('owner', token));
  const report = await ownerReport(scope, owner);
  const here = paths.shared(token);
  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader title={titleOf(report)} actions={<ExportMenu base={here} hasPrintView={false} />}>
        {tallyPhrase(report)}. Shared by {report.team}
        {expiresAt && `, until ${formatDay(dayOf(expiresAt))}`}.
      </PageHeader>
      <OwnerFindings report={report} here={here} showsAll={!!all} />
    </div>
  );
}

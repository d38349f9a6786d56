'use client';

import type { ReactNode } from 'react';
import { ExportMenu } from '@/components/exports/export-menu';
import { BlockerCount, UnconfirmedCount } from '@/components/findings/badges';
import { nameOf } from '@/components/teams/person';
import { useTeam } from '@/components/teams/team-context';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page';
import { Tabs } from '@/components/ui/tabs';
import { version } from '@/lib/kubernetes/version';
import { isToDo } from '@/lib/plans/progress';
import type { TargetChoice } from '@/lib/plans/targets';
import { paths, withQuery } from '@/lib/platform/paths';
import { PatchDialog } from './patch-dialog';
import { usePlan, type NamedHop } from './plan-context';
import { CancelPlanDialog, ChangeTargetDialog } from './plan-dialogs';
import { PlanProgress, PlanStatusBadge } from './plan-progress';

interface Props {
  view: string;
  distribution: string;
  choices: TargetChoice[];
}

export function PlanHeader({ view, distribution, choices }: Props): ReactNode {
  const { slug, canWork } = useTeam();
  const { id, cluster, hops, status, revision, start, target, href, editable, ...plan } = usePlan();
  const toDo = hops.filter(isToDo);
  const sum = (countOf: (hop: NamedHop) => number): number =>
    toDo.reduce((all, hop) => all + countOf(hop), 0);
  const undecided = sum((hop) => hop.review.undecided);
  const labels = {
    review: <>Review {status === 'open' && undecided > 0 && <Badge>{undecided} to decide</Badge>}</>,
    checklist: 'Checklist',
    activity: <>Activity {plan.commentCount > 0 && <Badge>{plan.commentCount}</Badge>}</>,
  };
  return (
    <>
      <PageHeader
        title={`${cluster.name}: ${start} → ${target}`}
        trail={[
          { label: 'Fleet', href: paths.team(slug) },
          { label: cluster.name, href: paths.cluster(slug, cluster.name) },
        ]}
        actions={
          <>
            {editable && <CancelPlanDialog plan={{ id, revision, target }} />}
            {editable && version(toDo[0]?.to ?? target).minor > version(cluster.version).minor && (
              <PatchDialog
                cluster={cluster}
                plan={{ id, revision }}
                newestPatch={choices[0]?.newestPatch ?? 0}
              />
            )}
            {editable && <ChangeTargetDialog plan={{ id, revision, target }} choices={choices} />}
            <ExportMenu base={href} />
            {canWork && status !== 'open' && (
              <ButtonLink variant="primary" href={`${paths.cluster(slug, cluster.name)}#plan`}>
                Plan the next upgrade
              </ButtonLink>
            )}
          </>
        }
      >
        {status !== 'open' && <PlanStatusBadge status={status} />}
        <span>
          {distribution}, now on {cluster.version}
          {plan.owner && `, owned by ${nameOf(plan.owner)}`}
        </span>
        <BlockerCount count={sum((hop) => hop.blockers)} />
        <UnconfirmedCount count={sum((hop) => hop.unconfirmed)} />
        <PlanProgress progress={plan.progress} label="Plan" />
      </PageHeader>
      <Tabs
        label="Views of the plan"
        className="mb-4"
        tabs={Object.entries(labels).map(([one, label]) => ({
          label,
          href: withQuery(href, { view: one }),
          current: one === view,
        }))}
      />
    </>
  );
}

'use client';

import type { ReactNode } from 'react';
import { ExportMenu } from '@/components/exports/export-menu';
import { useTeam } from '@/components/teams/team-context';
import { Button, ButtonLink } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { PageHeader } from '@/components/ui/page';
import { ProgressBar } from '@/components/ui/progress';
import { Tabs } from '@/components/ui/tabs';
import { paths, withQuery } from '@/lib/platform/paths';
import { counted } from '@/lib/platform/wording';
import type { Schedule } from '@/lib/rollouts/schedule';
import { cancelRolloutAction } from './actions';
import { ScheduleBadge } from './badges';
import { useRollout } from './rollout-context';

const VIEWS = { overview: 'Overview', review: 'Review', checklist: 'Checklist', history: 'History' };

export function RolloutHeader({
  view,
  ...schedule
}: { view: string } & Pick<Schedule, 'verdict' | 'daysLate'>): ReactNode {
  const { slug } = useTeam();
  const { id, name, target, status, revision, clusters, href, editable } = useRollout();
  const arrived = clusters.filter(({ state }) => state === 'arrived').length;
  return (
    <>
      <PageHeader
        title={name}
        trail={[
          { label: 'Fleet', href: paths.team(slug) },
          { label: 'Rollouts', href: paths.rollouts(slug) },
        ]}
        actions={
          <>
            {editable && status === 'open' && (
              <FormDialog
                title="Cancel this rollout"
                description="Its clusters keep their plans, with all of their work. A new rollout can adopt them."
                trigger={<Button variant="quiet">Cancel the rollout</Button>}
                submit="Cancel the rollout"
                decline="Keep it"
                variant="danger"
                seen={revision}
                action={(_fields, _data, seen) =>
                  cancelRolloutAction(slug, { rolloutId: id, revision: seen })
                }
              />
            )}
            {editable && view !== 'arrange' && (
              <ButtonLink href={withQuery(href, { view: 'arrange' })}>Arrange</ButtonLink>
            )}
            <ExportMenu base={href} team={slug} hasSummary />
          </>
        }
      >
        <ScheduleBadge status={status} {...schedule} />
        <ProgressBar
          label="Clusters that have arrived"
          value={arrived}
          max={clusters.length}
          className="w-16"
        />
        <span>
          {arrived} of {counted(clusters.length, 'cluster')} on {target}
        </span>
      </PageHeader>
      <Tabs
        label="Views of the rollout"
        className="mb-4"
        tabs={Object.entries(VIEWS).map(([one, label]) => ({
          label,
          href: withQuery(href, { view: one === 'overview' ? null : one }),
          current: one === view,
        }))}
      />
    </>
  );
}

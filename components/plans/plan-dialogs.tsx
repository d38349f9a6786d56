'use client';

import type { ReactNode } from 'react';
import { cancelPlanAction, changeTargetAction } from './actions';
import { useTeam } from '@/components/teams/team-context';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import type { PlanView } from '@/lib/plans/model';
import type { TargetChoice } from '@/lib/plans/targets';
import { TargetPicker } from './target-picker';

type Plan = Pick<PlanView, 'id' | 'revision' | 'target'>;

export function ChangeTargetDialog({ plan, choices }: { plan: Plan; choices: TargetChoice[] }): ReactNode {
  const { slug } = useTeam();
  return (
    <FormDialog
      title="Change the target"
      description="Nothing is lost: a hop that is dropped keeps its work, and comes back with it."
      trigger={
        <Button variant="quiet" data-command="Change the target">
          Change target
        </Button>
      }
      submit="Change target"
      seen={plan.revision}
      action={({ to }, _, revision) => changeTargetAction(slug, { planId: plan.id, revision, to })}
    >
      <TargetPicker choices={[choices]} current={plan.target} />
    </FormDialog>
  );
}

export function CancelPlanDialog({ plan }: { plan: Plan }): ReactNode {
  const { slug } = useTeam();
  return (
    <FormDialog
      title="Cancel this plan?"
      description="It stays readable as it stands. The cluster can then get a new plan, which takes over its work."
      trigger={
        <Button variant="quiet" data-command="Cancel the plan">
          Cancel plan
        </Button>
      }
      submit="Cancel the plan"
      decline="Keep it"
      variant="danger"
      seen={plan.revision}
      action={(_, __, revision) => cancelPlanAction(slug, { planId: plan.id, revision })}
    />
  );
}

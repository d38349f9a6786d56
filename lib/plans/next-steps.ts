import type { ClusterReport } from '@/lib/findings/cluster-report';
import { groupOf } from '@/lib/findings/groups';
import { counted } from '@/lib/platform/wording';
import type { PlanSummary } from './queries';

export interface NextStep {
  /** The part of the cluster's page at which it is done, or the open plan. */
  at: 'snapshot' | 'blockers' | 'readiness' | 'exposed' | 'not-checked' | 'plan' | 'open-plan';
  action: string;
  why: string;
}

const MOST_STEPS = 3;

/** What to do next about a cluster that has been checked, the most pressing first. The last step is always its plan. */
export function nextSteps(
  { findings, coverage, exposed }: Pick<ClusterReport, 'findings' | 'coverage' | 'exposed'>,
  openPlan: PlanSummary | undefined,
): NextStep[] {
  if (!coverage) return [];
  const among = (group: string): typeof findings =>
    findings.filter((each) => groupOf(each, coverage.to) === group);
  const blockers = among('blockers').filter(({ state }) => state === 'open');
  const first = blockers.filter(({ hop }) => hop === blockers[0]?.hop);
  const risks = among('readiness').length;
  const isExposed = exposed.advisories.some(({ doubt }) => !doubt);

  const steps: (NextStep | false)[] = [
    coverage.stale && {
      at: 'snapshot',
      action: 'Add a new snapshot',
      why: coverage.outdatedOn
        ? `What is below was found on ${coverage.outdatedOn}, before the last upgrade.`
        : 'The last one is old, so what is below may have changed.',
    },
    !!first[0] && {
      at: 'blockers',
      action: first.length > 1 ? `Fix the ${first.length} blockers before ${first[0].hop}` : first[0].action,
      why: [
        first.length > 1 ? 'They stop that hop.' : `It stops the hop to ${first[0].hop}.`,
        ...(blockers.length > first.length
          ? [`Later hops have ${blockers.length - first.length} more.`]
          : []),
      ].join(' '),
    },
    coverage.unconfirmed > 0 && {
      at: 'blockers',
      action: `Settle ${counted(coverage.unconfirmed, 'unconfirmed blocker')}`,
      why: 'Each says which snapshot would show whether it is still there.',
    },
    isExposed &&
      !!exposed.patch && {
        at: 'exposed',
        action: `Patch to ${exposed.patch}`,
        why: 'It closes advisories that the cluster is exposed to today.',
      },
    coverage.notChecked.length > 0 && {
      at: 'not-checked',
      action: `Close ${counted(coverage.notChecked.length, 'gap')} in what was checked`,
      why: 'A blocker there would go unseen.',
    },
    risks > 0 && {
      at: 'readiness',
      action: `Look at ${counted(risks, 'risk')} to drains and admission`,
      why: 'They can slow an upgrade, or take a service down during it.',
    },
  ];
  return [...steps.filter((step) => step !== false).slice(0, MOST_STEPS - 1), planStep(openPlan)];
}

function planStep(plan: PlanSummary | undefined): NextStep {
  return plan
    ? {
        at: 'open-plan',
        action: `Go on with the plan to ${plan.target}`,
        why: `${plan.settled} of ${counted(plan.total, 'item')} done.`,
      }
    : {
        at: 'plan',
        action: 'Plan the upgrade',
        why: 'That gives you a checklist to work through and export.',
      };
}

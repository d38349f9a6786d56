import { knownReleases } from '@/lib/catalog/releases/known';
import type { Cluster } from '@/lib/inventory/queries';
import { newestPatch } from '@/lib/kubernetes/range';
import { formatMinor, formatVersion, version, type Version } from '@/lib/kubernetes/version';
import { Refusal } from '@/lib/platform/errors';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import { rewords, type HopContext, type PlacedStep, type TeamStep, type Wording } from './model';
import { stepsFor, templatesFor } from './steps';

export interface Preview {
  from: string;
  to: string;
  steps: PreviewedStep[];
}

export interface PreviewedStep extends PlacedStep {
  /** With its placeholders. */
  template: Wording;
  /** The last of the team's steps that rewords it, and the template without that. */
  wordedBy: string | null;
  beneath: Wording | null;
}

export async function teamStepsOf(tx: TeamTransaction): Promise<TeamStep[]> {
  const steps = await tx.teamStep.findMany({
    where: { retiredAt: null },
    omit: { teamId: true, createdAt: true, retiredAt: true },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  return steps as TeamStep[];
}

export function listTeamSteps(scope: TeamScope): Promise<TeamStep[]> {
  return scope.read(teamStepsOf);
}

/** The steps of a cluster's hop to a version, by default to its next minor. It needs no plan. */
export function previewPlaybook(
  scope: TeamScope,
  cluster: Pick<Cluster, 'name' | 'context' | 'distribution' | 'environment' | 'labels' | 'version'>,
  target?: Version,
): Promise<Preview> {
  return scope.read(async (tx) => {
    const at = version(cluster.version);
    const to = target ?? { ...at, minor: at.minor + 1, patch: null };
    if (to.minor < at.minor)
      throw new Refusal(
        'invalid',
        `${cluster.name} is on ${cluster.version}. Choose ${formatMinor(at)} or later.`,
      );
    const [team, { all }] = [await teamStepsOf(tx), await knownReleases(tx)];
    const firstHop = to.minor <= at.minor + 1;
    const from = firstHop ? at : { ...to, minor: to.minor - 1, patch: null };
    const hop: HopContext = {
      ...cluster,
      cluster: cluster.name,
      context: cluster.context,
      from,
      to,
      toPatch: newestPatch(to, all),
      firstHop,
    };

    const wordingOf = (key: string, without?: string | null): Wording | null => {
      const step = templatesFor(
        hop,
        team.filter(({ id }) => id !== without),
      ).find((each) => each.key === key);
      return step ? { title: step.title, body: step.body, commands: step.commands } : null;
    };
    const steps = stepsFor(hop, team).map((step) => {
      const wordedBy =
        step.teamStepIds.findLast((id) => team.some((each) => each.id === id && rewords(each))) ?? null;
      return {
        ...step,
        template: wordingOf(step.key) as Wording,
        wordedBy,
        beneath: wordingOf(step.key, wordedBy),
      };
    });
    return { from: formatVersion(from), to: formatVersion(to), steps };
  });
}

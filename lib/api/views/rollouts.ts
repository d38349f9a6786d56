import type * as z from 'zod';
import { readMarks } from '@/lib/discussion/threads';
import { isUnresolved } from '@/lib/findings/verdict';
import { titleOf } from '@/lib/plans/view/listed';
import { Refusal } from '@/lib/platform/errors';
import { paths } from '@/lib/platform/paths';
import { settles } from '@/lib/review/standing';
import type { Rollout } from '@/lib/rollouts/model';
import { reviewOf } from '@/lib/rollouts/review';
import { scheduleOf } from '@/lib/rollouts/schedule';
import { requireRollout, rolloutsOf } from '@/lib/rollouts/stored';
import { tasksOf } from '@/lib/rollouts/tasks';
import { clustersOf, hopsOf } from '@/lib/rollouts/waves';
import { People } from '@/lib/teams/members';
import type { TeamScope, TeamTransaction } from '@/lib/teams/scope';
import type { rolloutHeadShape, rolloutShape, sharedLineShape, taskShape } from '../shapes/rollouts';

type Head = z.input<typeof rolloutHeadShape>;
type TaskView = z.input<typeof taskShape>;

export function rolloutHeads(scope: TeamScope, url: string): Promise<Head[]> {
  return scope.read(async (tx) => {
    const people = await People.of(tx);
    return (await rolloutsOf(tx)).map((rollout) => headOf(rollout, people, url, scope));
  });
}

export function rolloutView(
  scope: TeamScope,
  id: string,
  url: string,
): Promise<z.input<typeof rolloutShape>> {
  return scope.read(async (tx) => {
    const [rollout, people] = [await requireRollout(tx, id), await People.of(tx)];
    return { ...headOf(rollout, people, url, scope), tasks: await taskViews(tx, rollout, people) };
  });
}

export function taskView(scope: TeamScope, rolloutId: string, id: string): Promise<TaskView> {
  return scope.read(async (tx) => {
    const tasks = await taskViews(tx, await requireRollout(tx, rolloutId), await People.of(tx));
    const task = tasks.find((each) => each.id === id);
    if (!task) throw new Refusal('not-found', 'There is no such task, or it no longer applies.');
    return task;
  });
}

export function lineViews(scope: TeamScope, id: string): Promise<z.input<typeof sharedLineShape>[]> {
  return scope.read(async (tx) => {
    const lines = await reviewOf(tx, await requireRollout(tx, id), {}, await People.of(tx), readMarks);
    return lines.map(({ line, parts, ...shared }) => ({
      ...shared,
      title: titleOf(line),
      entryId: parts[0].entryId,
      decided: settles(parts[0].answer),
      clusters: parts.flatMap(({ stops, answer, finding }) =>
        stops.map(({ cluster }) => ({
          name: cluster.name,
          decision: answer,
          findingId: finding?.id ?? null,
          blocks: !!finding?.blocks && isUnresolved(finding),
        })),
      ),
    }));
  });
}

/** Scripts may name a wave by its name. */
export function waveIdOf(scope: TeamScope, rolloutId: string, given: string): Promise<string> {
  return scope.read(async (tx) => {
    const wave = (await requireRollout(tx, rolloutId)).waves.find(({ id, name }) =>
      [id, name].includes(given),
    );
    if (!wave) throw new Refusal('not-found', 'This rollout has no such wave.');
    return wave.id;
  });
}

function headOf(rollout: Rollout, people: People, url: string, { slug }: TeamScope): Head {
  const schedule = scheduleOf(rollout.waves);
  return {
    ...rollout,
    to: rollout.target,
    schedule: schedule.verdict,
    url: url + paths.rollout(slug, rollout.id),
    waves: rollout.waves.map(({ early, ...wave }, index) => ({
      ...wave,
      daysLate: schedule.waves[index]?.daysLate ?? 0,
      early: early && { ...early, by: people.get(early.byId) },
    })),
  };
}

async function taskViews(tx: TeamTransaction, rollout: Rollout, people: People): Promise<TaskView[]> {
  const clusters = clustersOf(rollout);
  const names = new Map(clusters.map(({ id, name }) => [id, name]));
  return (await tasksOf(tx, hopsOf(clusters))).map((task) => ({
    ...task,
    variants: task.variants.map(({ hops, assigneeId, ...variant }) => ({
      ...variant,
      clusters: hops.flatMap(({ clusterId }) => names.get(clusterId) ?? []),
      assignee: people.optional(assigneeId),
    })),
  }));
}

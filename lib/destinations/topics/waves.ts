import { formatDay } from '@/lib/platform/dates';
import { paths } from '@/lib/platform/paths';
import { counted, listed } from '@/lib/platform/wording';
import type { Rollout, Wave } from '@/lib/rollouts/model';
import { openRollouts } from '@/lib/rollouts/stored';
import type { Fact, Topic } from './model';

interface Ready extends Fact {
  rollout: Rollout;
  wave: Wave;
}

/** A wave of which a cluster went ahead by itself is running as soon as its turn comes, and is told of all the same. */
export const waves: Topic<Ready> = {
  async facts({ tx }) {
    return (await openRollouts(tx)).flatMap((rollout) =>
      rollout.waves
        .filter(({ state }) => state !== 'waiting')
        .map((wave) => ({
          key: wave.id,
          rollout,
          wave,
          isDormant: wave.state === 'soaking' || wave.state === 'done',
        })),
    );
  },

  tell(fresh, { team }) {
    const [{ rollout, wave }, other] = fresh;
    return {
      title: other ? `${fresh.length} waves are ready` : `${rollout.name}: the wave ${wave.name} is ready`,
      items: fresh.map(({ rollout: { id, name, target }, wave: { start, ...one } }) => {
        const clusters = one.clusters
          .filter(({ state }) => state !== 'arrived')
          .map((cluster) => cluster.name);
        const when = one.early ? ', starting early' : start ? `, from ${formatDay(start)}` : '';
        const text = `${one.name} of ${name} takes ${counted(clusters.length, 'cluster')} to ${target}${when}: ${listed(clusters, 4)}.`;
        return { id: one.id, text, url: paths.rollout(team, id), clusters };
      }),
      advice: 'See to its blockers and its checklist, then start.',
      url: other ? paths.rollouts(team) : paths.rollout(team, rollout.id),
    };
  },
};

import { percentile, type Figure } from '../figure';
import { mixed } from '../mixed-fleet';
import { mediansOf } from '../requests';
import type { Scenario } from '../scenario';
import { unplannedTeam } from '../team';

const CLUSTERS = 300;

interface Made {
  id: string;
  url: string;
  tasks: { id: string; total: number }[];
}

export const rollout: Scenario = {
  name: `A rollout of ${CLUSTERS} mixed clusters, medians`,
  async run(installation) {
    const url = await installation.serve();
    const { api, names, email, signIn } = await unplannedTeam(installation, CLUSTERS, mixed);
    const timed = async <T>(act: () => Promise<T>): Promise<[number, T]> => {
      const started = performance.now();
      const result = await act();
      return [performance.now() - started, result];
    };
    const waves = ['dev', 'staging', 'prod'].map((name, place) => ({
      name,
      clusters: names.filter((_, index) => index % 3 === place),
    }));
    const [making, made] = await timed(() =>
      api<Made>('POST', '/rollouts', { name: 'Bench', to: '1.34', waves }),
    );

    const headers = { cookie: await signIn(email) };
    const pages = {
      floor: `${url}/teams/new`,
      overview: made.url,
      checklist: `${made.url}?view=checklist`,
      review: `${made.url}?view=review`,
    };
    const median = await mediansOf(
      Object.entries(pages).map(([name, address]) => ({ name, url: address, init: { headers } })),
    );
    const ticks: number[] = [];
    for (const { id } of made.tasks.filter(({ total }) => total === CLUSTERS).slice(0, 5)) {
      const [ms] = await timed(() => api('PATCH', `/rollouts/${made.id}/tasks/${id}`, { status: 'done' }));
      ticks.push(ms);
    }

    const page = (name: string, target: number | null): Figure => ({
      name: `its ${name}`,
      value: median(name) / median('floor'),
      unit: 'x',
      target,
    });
    return [
      { name: 'floor: the form for a new team', value: median('floor'), unit: 'ms', target: null },
      page('overview', 3),
      page('checklist', null),
      page('review', null),
      { name: 'a tick for all of them', value: percentile(ticks, 50), unit: 'ms', target: 1000 },
      { name: 'making it, with their plans', value: making, unit: 'ms', target: null },
    ];
  },
};

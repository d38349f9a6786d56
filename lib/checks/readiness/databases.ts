import { whenRefused } from './drainer';
import type { Problem, Rule } from './problem';
import { scenesIn } from './scene';
import { idOf } from './shown';

/**
 * The manifest of a CloudNativePG cluster has no budget in it: the operator makes one for the primary, and with no standby
 * never makes room in it. Where the cluster's budgets were seen, they say more.
 */
export const loneDatabases: Rule = (scene, input) => {
  const { live } = scenesIn(input.inventory);
  if (live.listingOf('PodDisruptionBudget')) return [];
  return scene.parts.loneDatabase.flatMap((database): Problem[] => {
    const budget = `${database.name}-primary`;
    if (live.parts.budget.some(({ name }) => name === budget)) return [];
    const { stops, outcome } = whenRefused([], scene, input);
    const id = idOf(database);
    return [
      {
        key: `budget:${id}-primary`,
        subject: database.sighting,
        detail: 'instances: 1',
        stops,
        words: () => ({
          name: budget,
          summary: `CloudNativePG gives \`${id}\` a disruption budget that refuses to evict its only instance. ${outcome}`,
          action: `Add a standby to the database ${id}`,
          fix: 'Set `instances: 2`, or `enablePDB: false` if the database may be down during the drain.',
        }),
      },
    ];
  });
};

/** What a fleet can be narrowed to, each with the words that follow a count of clusters. */
export const CONCERNS = {
  blocked: 'with blockers',
  exposed: 'exposed to advisories',
  unsupported: 'past standard support',
  unchecked: 'not checked',
  quiet: 'with a quiet collector',
  unplanned: 'with no plan',
};

export type Concern = keyof typeof CONCERNS;

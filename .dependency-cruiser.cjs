/** Imports point down this list. Domains on one line don't import each other. */
const LAYERS = [
  ['cli'],
  ['api', 'demo', 'backup'],
  ['background'],
  ['destinations'],
  ['mail'],
  ['auth', 'exports', 'activity'],
  ['rollouts', 'owners'],
  ['plans'],
  ['review'],
  ['findings', 'discussion'],
  ['checks'],
  ['inventory', 'catalog'],
  ['teams', 'products'],
  ['platform', 'kubernetes'],
];

const TESTS = '\\.test\\.ts$|^lib/testing/|/examples(/|\\.ts$)';
const folders = (domains) => `^lib/(${domains.join('|')})/`;
const packages = (names) => `(^|/)node_modules/(${names.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

const layerRules = LAYERS.flatMap((layer, depth) =>
  layer.map((domain) => {
    const notBelow = LAYERS.slice(0, depth + 1)
      .flat()
      .filter((other) => other !== domain);
    return rule(
      `${domain}-imports-only-lower-layers`,
      { path: folders([domain]), pathNot: TESTS },
      { path: ['^(app|components)/', folders(notBelow)] },
    );
  }),
);

module.exports = {
  forbidden: [
    ...layerRules,
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('catalog-knows-no-teams', { path: '^lib/catalog/', pathNot: TESTS }, { path: '^lib/teams/' }),
    rule('only-auth-imports-next-auth', { pathNot: '^lib/auth/' }, { path: packages(['next-auth']) }),
    rule(
      'domains-import-no-framework',
      { path: '^lib/', pathNot: '^lib/(auth/|cli/serve)' },
      { path: packages(['next', 'react']) },
    ),
    rule(
      'team-code-goes-through-a-team-scope',
      {
        pathNot: [
          folders(['platform', 'teams', 'catalog', 'auth', 'mail', 'cli', 'background', 'backup']),
          TESTS,
        ],
      },
      { path: '^lib/platform/database/client' },
    ),
    rule(
      'checks-and-products-are-pure',
      { path: '^lib/(checks|products|kubernetes)/', pathNot: TESTS },
      { path: '^lib/platform/database/' },
    ),
    rule(
      'browsers-and-readers-get-only-identities',
      { path: '^lib/products/(distributions|[^/]+/identity)\\.ts$' },
      { pathNot: '/identity\\.ts$', dependencyTypesNot: ['type-only'] },
    ),
    rule(
      'checks-load-no-playbook',
      { path: '^lib/(checks/|products/)', pathNot: [TESTS, 'playbooks?\\.ts$', '/steps\\.ts$'] },
      { path: '^lib/products/(playbooks|[^/]+/(playbook|steps))\\.ts$' },
    ),
    rule(
      'primitives-know-no-product',
      { path: '^components/ui/' },
      { path: '^(app|components|lib)/', pathNot: '^(components/ui|lib/platform)/' },
    ),
    rule('components-know-no-pages', { path: '^components/' }, { path: '^app/' }),
    rule('only-tests-import-test-helpers', { pathNot: TESTS }, { path: '^lib/testing/' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules|database/generated' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};

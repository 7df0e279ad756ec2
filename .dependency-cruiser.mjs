// Which folder may import which. `npm run check:imports` holds the code to it.

const TESTS = '\\.test\\.tsx?$|(^|/)testing/|^e2e/|^bench/';
const SHARED = '^lib/(contract|common)/';
const OURS = '^(app|bin|cli|components|hrmserver|lib)/|^middleware\\.ts$';
const BROWSER = '^(components|lib/client)/';

/** Features that the others stand on, lowest first. Each may use only those before it. */
const LOWER_FEATURES = ['organisation', 'calendar', 'approvals'];

function forbid(name, comment, from, to) {
  return { name, comment, severity: 'error', from, to };
}

/** Of our own code, `folder` imports nothing but itself and what is listed. */
function onlyUses(name, folder, allowed) {
  return forbid(
    name,
    `${folder} may import only ${[folder, ...allowed].join(', ')}`,
    { path: folder, pathNot: TESTS },
    { path: OURS, pathNot: [folder, ...allowed] },
  );
}

const layers = LOWER_FEATURES.map((feature, index) =>
  forbid(
    `${feature}-knows-no-higher-feature`,
    'An effect that runs upward is a hook.',
    { path: `^(hrmserver/features|components)/${feature}/`, pathNot: TESTS },
    { path: '^$1/', pathNot: `^$1/(ui|shell|${LOWER_FEATURES.slice(0, index + 1).join('|')})/` },
  ),
);

export default {
  forbidden: [
    onlyUses('common-stands-alone', '^lib/common/', []),
    onlyUses('contract-stands-alone', '^lib/contract/', [SHARED]),
    onlyUses('server-knows-no-portal', '^hrmserver/', [SHARED]),
    onlyUses('platform-knows-no-feature', '^hrmserver/platform/', [SHARED]),
    onlyUses('bff-knows-no-screen', '^lib/bff/', [SHARED]),
    onlyUses('command-only-forks-the-server', '^(bin|cli)/', [SHARED, '^lib/bff/']),
    onlyUses('client-knows-no-screen', '^lib/client/', ['^lib/']),
    onlyUses('kit-knows-no-feature', '^components/ui/', ['^lib/']),
    onlyUses('screens-know-no-route', '^components/', ['^lib/']),
    onlyUses('routes-know-no-server', '^app/|^middleware\\.ts$', ['^lib/', '^components/']),
    forbid(
      'browser-knows-no-secret',
      'The backend-for-frontend holds the secrets; a route passes on what a screen needs.',
      { path: BROWSER, pathNot: TESTS },
      { path: '^lib/bff/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'shared-code-runs-in-browsers',
      "Node's own modules are not there.",
      { path: [SHARED, BROWSER], pathNot: TESTS },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'server-features-meet-at-public',
      'A feature uses another only through its public.ts.',
      { path: '^hrmserver/features/([^/]+)/', pathNot: TESTS },
      { path: '^hrmserver/features/', pathNot: '^hrmserver/features/($1/|[^/]+/public\\.ts$)' },
    ),
    forbid(
      'screen-features-meet-at-public',
      'A feature uses another only through its public.ts.',
      { path: '^components/([^/]+)/', pathNot: [TESTS, '^components/shell/'] },
      { path: '^components/', pathNot: '^components/((ui|shell|$1)/|.+/public\\.ts$)' },
    ),
    ...layers,
    forbid(
      'no-contract-barrel-in-browser',
      "It would send every feature's calls to every page.",
      { path: [BROWSER, '^app/'], pathNot: TESTS },
      { path: '^lib/contract/(index|all)[^/]*\\.ts$' },
    ),
    forbid(
      'stand-in-shares-no-code',
      'The product and its stand-in must not be able to agree by sharing a mistake.',
      { path: '^testing/legacy-server/' },
      { path: [OURS, '^(testing|e2e|bench)/'], pathNot: '^testing/legacy-server/' },
    ),
    forbid(
      'no-cycles',
      'Imports point one way.',
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
    forbid(
      'product-knows-no-test',
      'Tests are not shipped.',
      { path: OURS, pathNot: TESTS },
      { path: TESTS, pathNot: '^node_modules/' },
    ),
    forbid(
      'product-needs-no-tool',
      'A packed install has only the packages under "dependencies".',
      { path: OURS, pathNot: [TESTS, '^cli/checkout/'] },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};

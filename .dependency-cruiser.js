// Each folder of harness/ may import only from those before it.
const ORDER = [
  'contract',
  'system',
  'probe',
  'project',
  'judge',
  'build',
  'session',
  'explain',
  'hunt',
  'warden',
  'report',
  'rebaseline',
  'watch',
  'api',
  'mcp',
  'cli',
];

const inHarness = (folders) => `^harness/(${folders.join('|')})/`;
const only = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: from },
  to: { path: '^(harness|platforms|engine|scenes|scripts)/', pathNot: allowed },
});

export default {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    ...ORDER.map((folder, index) =>
      only(`${folder}-imports-upwards`, inHarness([folder]), inHarness(ORDER.slice(0, index + 1))),
    ),
    only('kit-stands-alone', inHarness(['kit']), inHarness(['contract', 'system', 'probe', 'kit'])),
    only('platforms-know-no-pipeline', '^platforms/', [
      '^platforms/',
      inHarness(['contract', 'system', 'probe']),
    ]),
    {
      name: 'contract-imports-nothing',
      severity: 'error',
      from: { path: inHarness(['contract']) },
      to: { pathNot: inHarness(['contract']) },
    },
    {
      name: 'probe-runs-on-every-platform',
      severity: 'error',
      from: { path: inHarness(['probe']) },
      to: {
        path: '^(node:|(fs|path|os|url|crypto|child_process|module|events|util)(/|$))',
        reachable: true,
      },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^dist/|scripts/bench/(packages|fixtures)/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};

import { compatiblePlatform } from '../node/compatible.ts';

const BASELINE_TIER = { BUN_JSC_useDFGJIT: '0', BUN_JSC_useFTLJIT: '0', BUN_JSC_useOMGJIT: '0' };

export default compatiblePlatform({
  title: 'Bun',
  // Its language is en-US whatever the environment says.
  capabilities: ['jit'],
  // It would report its crashes, and keep a copy of every bundle in the home folder.
  env: { DO_NOT_TRACK: '1', BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0' },
  launch: ({ conditions }) => ({
    // It would download a package that an import names.
    flags: ['--no-install'],
    env: conditions?.jit && BASELINE_TIER,
  }),
});

import { compatiblePlatform } from '../node/compatible.ts';
import { BASELINE_TIER_FLAGS, LOCAL_CAPABILITIES } from '../node/connection.ts';

/** A scene may do what it may on Node: all but use the network. */
const PERMISSIONS = ['--allow-all', '--deny-net', '--no-remote', '--no-npm'];

/** Nothing comes from a deno.json above the bundle, or from an earlier run. */
const ISOLATION = ['--no-config', '--no-code-cache'];

export default compatiblePlatform({
  title: 'Deno',
  capabilities: LOCAL_CAPABILITIES,
  env: { DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' },
  launch: ({ conditions }) => ({
    flags: [
      'run',
      ...PERMISSIONS,
      ...ISOLATION,
      ...(conditions?.jit ? [`--v8-flags=${BASELINE_TIER_FLAGS.join()}`] : []),
    ],
  }),
});

import base from './ava.config.js';

// Tests that install, emulate, cross-compile, need Firefox, jsc or adb, or make many runs.
// CI runs them after `npm test`.
export default { ...base, files: ['test/**/*.slow.js'] };

import base from './ava.config.js';

// Tests that emulate a CPU, compile C++ or install the whole tool chain. CI runs them after `npm test`.
export default { ...base, files: ['test/**/*.slow.js'], concurrency: 2 };

export default {
  files: ['test/**/*.test.js'],
  // Node 20 passes no --import on to a worker thread.
  workerThreads: false,
  nodeArguments: ['--import=tsx'],
  concurrency: 3,
  timeout: '10m',
};

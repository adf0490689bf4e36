export default {
  files: ['test/**/*.test.js'],
  // On Node 20 tsx does not work in a worker thread.
  workerThreads: false,
  require: ['./test/support/loader.js'],
  concurrency: 3,
  timeout: '10m',
};

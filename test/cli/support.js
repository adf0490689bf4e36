// A test's reports must not join the summary of the job that runs the tests.
delete process.env.GITHUB_STEP_SUMMARY;

/** The API's options for a check on Node alone. It spares the start of a command where that is not under test. */
export const onNodeIn = (project, options) => ({
  cwd: project.root,
  platforms: ['node'],
  ...options,
});

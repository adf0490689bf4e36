import test from 'ava';

/** `test.serial` if `what` is there. If it is not, the test is skipped by name, and in CI it fails. */
export function testNeeding(what, isPresent) {
  if (isPresent) return test.serial;
  if (!process.env.CI)
    return (title) =>
      test.skip(`${title} (skipped: ${what} is missing; run scripts/setup --all)`, () => {});
  return (title) => test.serial(title, (t) => t.fail(`${what} is missing, and CI skips nothing`));
}

import test from 'ava';

/** The advice is fixed as the module loads, so each machine gets its own copy. */
async function adviceOn(machine) {
  const real = { platform: process.platform, arch: process.arch };
  const poseAs = (values) => {
    for (const [key, value] of Object.entries(values))
      Object.defineProperty(process, key, { value });
  };
  const url = `../../platforms/chromium/find.ts?${machine.platform}-${machine.arch}`;
  // Its imports load first, as they are here.
  await import('../../platforms/chromium/find.ts');
  poseAs(machine);
  try {
    return (await import(url)).INSTALL_CHROMIUM;
  } finally {
    poseAs(real);
  }
}

test("Puppeteer's download is not offered where it would get another CPU's Chrome", async (t) => {
  t.regex(await adviceOn({ platform: 'linux', arch: 'x64' }), /puppeteer/);
  t.regex(await adviceOn({ platform: 'darwin', arch: 'arm64' }), /puppeteer/);
  t.is(
    await adviceOn({ platform: 'linux', arch: 'arm64' }),
    'Install it with `sudo apt-get install chromium`.',
  );
});

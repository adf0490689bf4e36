// What every platform owes an artifact that has files under public/.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const NAMES = ['maps/a.bin', 'a b/é #1%.json', 'LICENSE', '.hidden', 'a.gz', 'index.html'];
const IMAGE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>';

/** Each file holds its owner's name and its own. */
export function publicFiles(owner) {
  const names = [...NAMES, `${owner}.txt`];
  return { ...Object.fromEntries(names.map((name) => [name, owner + name])), 'a.svg': IMAGE };
}

export function withPublicFiles(artifact, files) {
  for (const [name, text] of Object.entries(files)) {
    const path = join(artifact.folder, 'public', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const added = Object.keys(files).map((name) => `public/${name}`);
  return { ...artifact, files: [...artifact.files, ...added] };
}

/** Code that throws unless it finds `owner`'s files and no others. `absent` are more paths to try. */
export function fetchingCode(owner, absent) {
  return `
    const expect = (what, actual, wanted) => { if (actual !== wanted) throw new Error(what + ' gave ' + actual); };
    for (const name of ${JSON.stringify(NAMES)}) {
      const path = name.replace('%', '%25').replace('#', '%23');
      for (const url of ['/' + path, path + '?v=1', new URL('/' + path, import.meta.url)])
        expect(url, await (await fetch(url)).text(), '${owner}' + name);
    }
    expect('the type', (await fetch('a.svg')).headers.get('content-type'), 'image/svg+xml');
    for (const url of ['/none.bin', 'none', '/maps', '/public/a.svg', '/%zz', ...${JSON.stringify(absent)}]) {
      const { ok, status } = await fetch(url);
      expect(url, ok || status, 404);
    }
    if (globalThis.XMLHttpRequest) {
      const request = new XMLHttpRequest();
      request.open('GET', '/maps/a.bin');
      await new Promise((onload) => Object.assign(request, { onload }).send());
      expect('XMLHttpRequest', request.responseText, '${owner}maps/a.bin');
    }
    if (globalThis.document) {
      const image = Object.assign(new Image(), { src: '/a.svg' });
      await image.decode();
      expect('the image', image.width, 7);
    }`;
}

/** Two artifacts run at once, and each sees only its own files. */
export async function checkServedFiles(t, platform) {
  const run = (owner, other) =>
    platform.run({
      top: fetchingCode(owner, [`/${other}.txt`, process.execPath]),
      publicFiles: publicFiles(owner),
    });
  for (const { failure } of await Promise.all([run('one', 'two'), run('two', 'one')]))
    t.is(failure, undefined);
}

/** A 404 is named in the same words everywhere, whether the run passes or fails. */
export async function checkMissingFiles(t, platform) {
  const { result } = await platform.run({
    top: `for (const url of ['./lv/é.bin', '../b.bin']) await fetch(new URL(url, import.meta.url));
      await fetch('a.svg');
      if (globalThis.XMLHttpRequest) {
        const request = new XMLHttpRequest();
        request.open('GET', 'x.bin');
        await new Promise((onload) => Object.assign(request, { onload }).send());
      } else await fetch('x.bin');
      const code = 'fetch(' + JSON.stringify(new URL('/c.bin?v=1', import.meta.url)) + ').then(() => postMessage(0))';
      if (globalThis.Worker) {
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        await new Promise((resolve) => (worker.onmessage = resolve));
      } else await fetch('c.bin');`,
    publicFiles: publicFiles('one'),
  });
  t.regex(
    String(result.notices),
    /404 for \/b\.bin, \/c\.bin, \/lv\/é\.bin and 1 more\..*"serve"$/,
  );
  const { failure } = await platform.run({ create: "await (await fetch('a.json')).json();" });
  t.regex(failure.message, /404 for \/a\.json\..*"serve"/);
  const unhandled = await platform.run({
    create: "fetch('http://['); await new Promise((resolve) => setTimeout(resolve, 100));",
  });
  t.regex(unhandled.failure.message, /TypeError/);
}

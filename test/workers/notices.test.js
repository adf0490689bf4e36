import test from 'ava';
import { openPlatform } from '../platforms/support.js';

const start = (code) => `new Worker('data:text/javascript,' + encodeURIComponent('${code}'))`;
const ECHO = start('onmessage = ({ data }) => postMessage(data)');
const REPLY = 'await new Promise((resolve) => (w.onmessage = resolve));';

async function noticesOf(node, create) {
  const { result, failure } = await node.run({ create });
  return String(result ? (result.notices ?? '') : failure.message);
}

test.serial('terminating a worker does not hide what it had yet to do', async (t) => {
  const node = await openPlatform(t, 'node');
  const answered = `const w = ${ECHO}; w.postMessage(0); ${REPLY}`;
  for (const create of [`${answered} w.postMessage(1);`, `const w = ${start('throw 1')};`])
    t.regex(await noticesOf(node, `${create} w.terminate();`), /a worker was terminated before/);
  t.is(await noticesOf(node, `const w = ${start('postMessage(0)')}; ${REPLY} w.terminate();`), '');
});

test.serial('a worker that was sent nothing owes no reply', async (t) => {
  const node = await openPlatform(t, 'node');
  t.is(await noticesOf(node, `${ECHO};`), '');
  for (const create of [`${start('postMessage(0)')};`, `${start('')}.postMessage(0);`])
    t.regex(await noticesOf(node, create), /before the scene had a worker's reply/);
});

import { readFile } from 'node:fs/promises';
import { hostScript } from '../../../harness/system/installation.ts';
import type { RunRequest } from '../../../harness/contract/run.ts';

/** All that one run needs on the other side. */
export interface Payload {
  /** To be made in the other side's temporary folder. */
  folderName: string;
  entry: string;
  request: RunRequest;
  /** In base64, by path. */
  files: Record<string, string>;
}

/**
 * Gives the flags that make a bare Node read `input` and run it. `node -` would not do: it waits for the end of its input,
 * which must stay open for the run to notice that samesim has gone. The flags have no character that a shell reads.
 */
export async function pack(payload: Payload): Promise<{ input: Buffer; flags: string[] }> {
  const input = Buffer.from(
    JSON.stringify({ host: await readFile(hostScript('prefix'), 'base64'), payload }),
  );
  // A scene's workers inherit the flags.
  const loader = `import{readSync}from'node:fs';import{isMainThread}from'node:worker_threads';
if(isMainThread){const bytes=Buffer.alloc(${input.length});
for(let at=0;at<bytes.length;)try{at+=readSync(0,bytes,at,bytes.length-at)||process.exit(1)}catch(error){if(error.code!='EAGAIN')throw error}
const{host,payload}=JSON.parse(bytes);(await import('data:text/javascript;base64,'+host)).unpackAndRun(payload)}`;
  const escaped = loader.replace(
    /\W/g,
    (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
  return { input, flags: [`--import=data:text/javascript,${escaped}`, '--eval=0'] };
}

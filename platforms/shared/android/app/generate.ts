import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../../../../harness/contract/errors.ts';
import type { PlatformContext } from '../../../../harness/contract/platform.ts';
import { cleanEnvironment } from '../../../../harness/system/environment.ts';
import { oneLine } from '../one-line.ts';
import { findCapacitor, type Capacitor } from './capacitor.ts';
import { APP_ID } from './layout.ts';
import { pagesOf, writeWebAssets } from './web-assets.ts';

const CAPACITOR_TIMEOUT_MS = 300_000;

const CONFIG = {
  appId: APP_ID,
  appName: 'samesim',
  webDir: 'www',
  includePlugins: [],
  android: { webContentsDebuggingEnabled: true },
};

// Android may freeze an app whose screen has gone off. The window's flag prevents that, and changes no setting of the device.
const ACTIVITY = `package ${APP_ID};

import android.view.WindowManager;
import com.getcapacitor.BridgeActivity;

public class MainActivity extends BridgeActivity {
    @Override
    public void onStart() {
        super.onStart();
        getWindow().addFlags(WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON);
    }
}
`;

type Context = Pick<PlatformContext, 'artifacts' | 'tempFolder' | 'signal'>;

/** Makes the Capacitor app, or brings it up to date, with these bundles and no others. Resolves to its Gradle project. */
export async function generateApp(projectRoot: string, context: Context): Promise<string> {
  const capacitor = findCapacitor(projectRoot);
  // Within the project, because the app finds Capacitor through node_modules.
  const folder = join(projectRoot, '.samesim', 'android-app');
  const gradleFolder = join(folder, 'android');
  await mkdir(folder, { recursive: true });
  await writeFile(
    join(folder, 'package.json'),
    JSON.stringify({ name: 'samesim-app', version: '1.0.0', private: true }),
  );
  await writeFile(join(folder, 'capacitor.config.json'), JSON.stringify(CONFIG, null, 2));
  await writeWebAssets(join(folder, CONFIG.webDir), pagesOf(context));

  // The mark is written last, so that a project from another template, or half of one, is made afresh.
  const markPath = join(gradleFolder, 'samesim-template.txt');
  const mark = `${capacitor.cliVersion}\n${ACTIVITY}`;
  if ((await readFile(markPath, 'utf8').catch(() => undefined)) === mark) {
    await runCapacitor(capacitor, 'sync', folder, context);
    return gradleFolder;
  }
  await rm(gradleFolder, { recursive: true, force: true });
  await runCapacitor(capacitor, 'add', folder, context);
  const activityPath = join(
    gradleFolder,
    'app/src/main/java',
    ...APP_ID.split('.'),
    'MainActivity.java',
  );
  if (existsSync(activityPath)) await writeFile(activityPath, ACTIVITY);
  await writeFile(markPath, mark);
  return gradleFolder;
}

async function runCapacitor(
  { cli }: Capacitor,
  command: 'add' | 'sync',
  cwd: string,
  { tempFolder, signal }: Context,
): Promise<void> {
  const result = await execa(process.execPath, [cli, command, 'android'], {
    cwd,
    // CI turns its telemetry off. With the real home, it would leave a file there, and on a Mac run Gradle.
    env: cleanEnvironment({ CI: '1', HOME: tempFolder, NO_COLOR: '1' }),
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    reject: false,
    timeout: CAPACITOR_TIMEOUT_MS,
    cancelSignal: signal,
  });
  // `sync` logs some failures and still exits 0.
  const complaint = /\[(error|fatal)\].*/s.exec(result.all ?? '')?.[0];
  if (!result.failed && complaint === undefined) return;
  const cause = result.timedOut
    ? `it took over ${CAPACITOR_TIMEOUT_MS / 1000} s`
    : oneLine(complaint ?? result.all ?? '');
  const remedy = `Check that this Capacitor supports Node ${process.versions.node}, or delete ${cwd}.`;
  throw new PlatformError(`\`cap ${command} android\` failed: ${cause}`, remedy);
}

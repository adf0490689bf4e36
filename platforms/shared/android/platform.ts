import { join } from 'node:path';
import * as z from 'zod/mini';
import { PlatformError } from '../../../harness/contract/errors.ts';
import { LIMITS } from '../../../harness/contract/limits.ts';
import type { Connection, CreatePlatform } from '../../../harness/contract/platform.ts';
import { parseSettings } from '../settings.ts';
import { checkWebViewAbi, type Abi } from './abi.ts';
import { chooseDevice } from './adb/choose.ts';
import { findAdb } from './adb/client.ts';
import type { Device } from './adb/device.ts';
import { planApk } from './app/apk.ts';
import { generateApp } from './app/generate.ts';
import { APK_FILE } from './app/gradle.ts';
import { pagesOf } from './app/web-assets.ts';
import { openExecutableConnection } from './executable/connection.ts';
import { openWebViewConnection } from './webview/connection.ts';
import { findWebView } from './webview/package.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;

const text = z.optional(z.string().check(z.minLength(1)));
const SETTINGS = {
  serial: text,
  apk: text,
  adb: text,
  timeout: z.optional(z.number().check(z.gt(0), z.lte(LIMITS.timeoutSeconds))),
  target: z.optional(z.enum(['emscripten', 'wasm32'])),
};

/** The platform for devices of this ABI. It runs scenes in a Capacitor app, and a native scene's build for the ABI by itself. */
export function androidPlatform(abi: Abi): CreatePlatform {
  return (name, settings, projectRoot) => {
    const {
      apk,
      adb,
      serial,
      target,
      timeout = DEFAULT_TIMEOUT_SECONDS,
    } = parseSettings(name, SETTINGS, settings);
    const criteria = {
      platform: name,
      abi,
      serial: serial ?? (process.env.ANDROID_SERIAL || undefined),
      waitMs: timeout * 1000,
    };
    const hasFittingWebView = async (device: Device): Promise<boolean> =>
      (await findWebView(device)).abi === abi.name;
    return {
      name,
      capabilities: ['canvas'],
      targets: target ? ['browser', target] : [abi.target, 'browser', 'emscripten', 'wasm32'],
      maxParallelRuns: 1,
      packsArtifacts: true,
      async prepareApp(context) {
        const folder = await generateApp(projectRoot, context);
        return { folder, app: join(folder, APK_FILE) };
      },
      async open(context) {
        const needsApp = pagesOf(context).length > 0;
        // The cheapest check comes first: no adb server starts without a way to get the APK, and no app is made without a device.
        const getApk = needsApp ? await planApk(apk, projectRoot, context) : undefined;
        const chosen = await chooseDevice(
          findAdb(adb, projectRoot),
          { ...criteria, isPreferred: needsApp ? hasFittingWebView : undefined },
          context,
        );
        const webView = needsApp ? await findWebView(chosen.device) : undefined;
        if (webView) checkWebViewAbi(abi, chosen.device.serial, webView);
        if (context.isUnasked) {
          throw new PlatformError(
            'a device is ready, and was not tried, since that installs an app on it',
            `Run \`npx samesim doctor --platform ${name}\`.`,
          );
        }
        const executables = openExecutableConnection(chosen, context);
        if (!getApk || !webView) return executables;
        const app = await openWebViewConnection(
          { ...chosen, webView },
          await getApk(),
          criteria.waitMs,
          context,
        );
        return context.artifacts.some(({ kind }) => kind === 'program')
          ? joinConnections(app, executables)
          : app;
      },
    };
  };
}

function joinConnections(app: Connection, executables: Connection): Connection {
  return {
    identity: {
      ...app.identity,
      runtime: `${app.identity.runtime} or ${executables.identity.runtime}`,
    },
    run: (spec, channel) =>
      (spec.artifact.kind === 'program' ? executables : app).run(spec, channel),
    async close() {
      await Promise.allSettled([app.close(), executables.close()]);
    },
  };
}

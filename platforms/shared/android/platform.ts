import * as z from 'zod/mini';
import type { Bundle } from '../../../harness/build/bundle.ts';
import { LIMITS } from '../../../harness/limits.ts';
import { PlatformError, type CreatePlatform, type Session } from '../../platform.ts';
import { parseSettings } from '../settings.ts';
import type { Abi } from './abi.ts';
import { chooseDevice } from './adb/choose.ts';
import { findAdb } from './adb/client.ts';
import { planApk } from './app/apk.ts';
import { runsInPage } from './app/web-assets.ts';
import { openExecutableSession } from './executable/session.ts';
import { openWebViewSession } from './webview/session.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;

const text = z.optional(z.string().check(z.minLength(1)));
const SETTINGS = {
  serial: text,
  apk: text,
  adb: text,
  timeout: z.optional(z.number().check(z.gt(0), z.lte(LIMITS.timeoutSeconds))),
  target: z.optional(z.literal('wasm32')),
};

/** The platform for devices of this ABI. It runs scenes in a Capacitor app, and a native scene's build for the ABI by itself. */
export function androidPlatform(abi: Abi): CreatePlatform {
  return (name, settings, projectRoot) => {
    const { apk, adb, serial, target, timeout = DEFAULT_TIMEOUT_SECONDS } = parseSettings(name, SETTINGS, settings);
    const criteria = { platform: name, abi, serial: serial ?? (process.env.ANDROID_SERIAL || undefined), waitMs: timeout * 1000 };
    const isExecutable = ({ native }: Bundle): boolean => target === undefined && native?.programs[abi.target] !== undefined;
    return {
      name,
      capabilities: ['canvas'],
      targets: target ? [target] : [abi.target, 'wasm32'],
      maxParallelRuns: 1,
      async open(context) {
        const needsApp = context.bundles.some((bundle) => runsInPage(bundle) && !isExecutable(bundle));
        // The cheapest check comes first: no adb server starts without a way to get the APK, and no app is made without a device.
        const getApk = needsApp ? await planApk(apk, projectRoot, context) : undefined;
        const chosen = await chooseDevice(findAdb(adb, projectRoot), criteria, context);
        if (context.isUnasked) {
          throw new PlatformError('a device is ready, and was not tried, since that installs an app on it', `Run \`npx samesim doctor --platform ${name}\`.`);
        }
        const executables = openExecutableSession(chosen, context);
        if (!getApk) return executables;
        const app = await openWebViewSession(chosen, getApk, criteria.waitMs, context);
        return context.bundles.some(isExecutable) ? joinSessions(app, executables, isExecutable) : app;
      },
    };
  };
}

function joinSessions(app: Session, executables: Session, isExecutable: (bundle: Bundle) => boolean): Session {
  return {
    identity: { ...app.identity, runtime: `${app.identity.runtime} or ${executables.identity.runtime}` },
    run: (bundle, request, channel) => (isExecutable(bundle) ? executables : app).run(bundle, request, channel),
    async close() {
      await Promise.allSettled([app.close(), executables.close()]);
    },
  };
}

import * as z from 'zod/mini';
import { LIMITS } from '../../harness/limits.ts';
import type { CreatePlatform } from '../platform.ts';
import { parseSettings } from '../settings.ts';
import type { Abi } from './abi.ts';
import { chooseDevice } from './adb/choose.ts';
import { findAdb } from './adb/client.ts';
import { planApk } from './app/apk.ts';
import { openWebViewSession } from './webview/session.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;

const text = z.optional(z.string().check(z.minLength(1)));
const SETTINGS = { serial: text, apk: text, adb: text, timeout: z.optional(z.number().check(z.gt(0), z.lte(LIMITS.timeoutSeconds))) };

/** The platform that runs scenes in a Capacitor app, on a device of this ABI. */
export function androidPlatform(abi: Abi): CreatePlatform {
  return (name, settings, projectRoot) => {
    const { apk, adb, serial = process.env.ANDROID_SERIAL || undefined, timeout = DEFAULT_TIMEOUT_SECONDS } = parseSettings(name, SETTINGS, settings);
    const waitMs = timeout * 1000;
    return {
      name,
      capabilities: ['canvas'],
      maxParallelRuns: 1,
      async open(context) {
        // From the cheapest check to the dearest: no adb server starts without a way to get an APK, and no app is made without a device.
        const getApk = await planApk(apk, projectRoot, context);
        const chosen = await chooseDevice(findAdb(adb, projectRoot), { platform: name, abi, serial, waitMs }, context);
        return openWebViewSession(chosen, getApk, waitMs, context);
      },
    };
  };
}

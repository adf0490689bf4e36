import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { LIMITS } from '../../harness/limits.ts';
import { PlatformError, type CreatePlatform, type PlatformContext } from '../platform.ts';
import { parseSettings } from '../settings.ts';
import type { Abi } from './abi.ts';
import { chooseDevice } from './adb/choose.ts';
import { findAdb } from './adb/client.ts';
import { findCapacitor } from './app/capacitor.ts';
import { generateApp } from './app/generate.ts';
import { buildApk } from './app/gradle.ts';
import { findToolchain } from './app/toolchain.ts';
import { oncePerCommand } from './once.ts';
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
        const getApk = apk === undefined ? await planBuild(projectRoot, context) : planPrebuilt(apk, projectRoot);
        const chosen = await chooseDevice(findAdb(adb, projectRoot), { platform: name, abi, serial, waitMs }, context);
        // A platform of the config's own may name the device that a built-in one finds by itself.
        const session = await oncePerCommand(context, `session ${chosen.device.serial}`, () => openWebViewSession(chosen, getApk, waitMs, context));
        return { ...session, identity: { ...session.identity, platform: name } };
      },
    };
  };
}

async function planBuild(projectRoot: string, context: PlatformContext): Promise<() => Promise<string>> {
  const toolchain = await oncePerCommand(context, 'toolchain', () => findToolchain(() => findCapacitor(projectRoot), context.signal));
  return () => oncePerCommand(context, 'apk', async () => buildApk(await generateApp(projectRoot, context), toolchain, context));
}

function planPrebuilt(apk: string, projectRoot: string): () => Promise<string> {
  const path = resolve(projectRoot, apk);
  if (existsSync(path)) return () => Promise.resolve(path);
  throw new PlatformError(`there is no APK at ${apk}`, 'Run `samesim android prepare` and build it, or correct or remove "apk" in platformSettings.');
}

// Runs in each page of the app: the browsers' host, and what a page needs that shares its origin and its APK with others.
import '../browser/host.ts';
import { MANIFEST_FILE, type BundleManifest } from './app/layout.ts';

/** The hash of the artifact that lies beside the page, or a file of it that is missing or altered. */
export type LoadedBundle = { hash: string } | { damagedFile: string };

export interface AppGlobals {
  samesimLoad(): Promise<LoadedBundle>;
}

(globalThis as unknown as AppGlobals).samesimLoad = async () => {
  await forgetEarlierRuns();
  const response = await fetch(MANIFEST_FILE).catch(() => undefined);
  if (!response?.ok) return { damagedFile: MANIFEST_FILE };
  const { hash, files } = (await response.json()) as BundleManifest;
  for (const [file, expected] of files) {
    if ((await sha256Of(file).catch(() => undefined)) !== expected) return { damagedFile: file };
  }
  return { hash };
};

/** A WebView has no fresh context to give. */
async function forgetEarlierRuns(): Promise<void> {
  localStorage.clear();
  sessionStorage.clear();
  window.name = '';
  for (const cookie of document.cookie.split(';')) {
    for (const path of ['', ';path=/']) if (cookie) document.cookie = `${cookie};max-age=0${path}`;
  }
  // Whatever opens one of them next waits for its deletion.
  for (const { name } of await indexedDB.databases()) {
    if (name !== undefined) indexedDB.deleteDatabase(name);
  }
  for (const name of await caches.keys()) await caches.delete(name);
}

async function sha256Of(file: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', await (await fetch(file)).arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

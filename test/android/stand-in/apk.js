// A stand-in for an APK: JSON with what Gradle would pack from the synced project.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const APK_FILE = 'app/build/outputs/apk/debug/app-debug.apk';

export function packApk(gradleFolder) {
  const folder = join(gradleFolder, 'app/src/main/assets');
  // As the packager does, this drops dot-files and renames .gz files.
  const files = readdirSync(folder, { recursive: true }).filter(
    (file) => statSync(join(folder, file)).isFile() && !/(^|\/)\./.test(file),
  );
  const assets = Object.fromEntries(
    files.map((file) => [file.replace(/\.gz$/, ''), readFileSync(join(folder, file), 'base64')]),
  );
  // Gradle merges in the assets of Capacitor's library, from where the project says that it is.
  const [, library] = /new File\('(.*)'\)/.exec(
    readFileSync(join(gradleFolder, 'capacitor.settings.gradle'), 'utf8'),
  );
  const bridge = join(gradleFolder, library, 'src/main/assets/native-bridge.js');
  assets['native-bridge.js'] = readFileSync(bridge, 'base64');
  const [, id] = /applicationId\s*=?\s*"(.*)"/.exec(
    readFileSync(join(gradleFolder, 'app/build.gradle'), 'utf8'),
  );
  const path = join(gradleFolder, APK_FILE);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify({ id, assets }));
  return path;
}

/** Undefined if the bytes are no such APK. */
export function unpackApk(bytes) {
  try {
    const { id, assets } = JSON.parse(bytes);
    const read = (file) =>
      Object.hasOwn(assets, file) ? Buffer.from(assets[file], 'base64') : undefined;
    return { id, read, config: JSON.parse(read('capacitor.config.json')) };
  } catch {
    return undefined;
  }
}

// A stand-in for `java`, which the template's real gradlew starts. It does not run Gradle.
import { appendFileSync } from 'node:fs';
import { packApk } from './apk.js';

const {
  STAND_IN_JAVA: version = '21.0.5',
  STAND_IN_GRADLE: outcome,
  ANDROID_HOME,
  ANDROID_SDK_ROOT,
  JAVA_HOME,
} = process.env;
const args = process.argv.slice(2);

if (args[0] === '-version') {
  console.error(`openjdk version "${version}" 2024-10-15`);
} else {
  appendFileSync(
    `${JAVA_HOME}/builds.jsonl`,
    `${JSON.stringify({ args: args.slice(args.indexOf('assembleDebug')), ANDROID_HOME, ANDROID_SDK_ROOT })}\n`,
  );
  if (outcome === undefined) {
    packApk(process.cwd());
  } else if (outcome !== 'no APK') {
    console.error(
      `FAILURE: Build failed with an exception.\n\n* What went wrong:\n${outcome}\n\n* Try:\n> Run with --stacktrace`,
    );
    process.exitCode = 1;
  }
}

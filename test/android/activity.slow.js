// javac checks the generated activity against Android's API and the declarations of Capacitor's own
// BridgeActivity. Nothing is run, and Gradle has no part in it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { ANDROID_JAR } from '../../scripts/install/optional/android-framework.ts';
import { testNeeding } from '../support/needs.js';
import { counterScene, createProject, repository } from '../support/project.js';

const APP = '.samesim/android-app/android/app';
const ACTIVITY = `${APP}/src/main/java/dev/samesim/harness/MainActivity.java`;
const BRIDGE_ACTIVITY = 'com/getcapacitor/BridgeActivity.java';
const CAPACITOR_SOURCES = 'node_modules/@capacitor/android/capacitor/src/main/java';
const METHOD_BODY = /\) \{\n.*?\n {4}\}/gs;
const FLAG_KEEP_SCREEN_ON = 128;

/** What BridgeActivity's declarations name. The real ones need AndroidX, which Debian lacks. */
const STUBS = {
  'androidx.appcompat.app.AppCompatActivity': 'extends android.app.Activity {}',
  'com.getcapacitor.android.R': '{}',
  'com.getcapacitor.Bridge': '{ static class Builder { Builder(Object activity) {} } }',
  'com.getcapacitor.CapConfig': '{}',
  'com.getcapacitor.Plugin': '{}',
};

const hasTools = existsSync(ANDROID_JAR) && which.sync('javac', { nothrow: true }) !== null;

testNeeding("javac or Android's API", hasTools)(
  'the generated activity compiles, is the one that the manifest names, and keeps the screen on',
  async (t) => {
    const project = createProject(t, { 'scenes/a.scene.js': counterScene() });
    project.linkPackages();
    await project.run(['android', 'prepare']);
    const source = readFileSync(join(repository, CAPACITOR_SOURCES, BRIDGE_ACTIVITY), 'utf8');
    project.write(`library/${BRIDGE_ACTIVITY}`, source.replace(METHOD_BODY, ') { throw null; }'));
    for (const [name, body] of Object.entries(STUBS)) {
      const [, folder, own] = /(.*)\.(.*)/.exec(name);
      project.write(
        `library/${name.replaceAll('.', '/')}.java`,
        `package ${folder}; public class ${own} ${body}`,
      );
    }
    const run = execa({ cwd: project.root, reject: false, all: true });
    const compile = () => run`javac -cp ${ANDROID_JAR} -sourcepath library -d classes ${ACTIVITY}`;
    t.like(await compile(), { exitCode: 0, all: '' });

    const [, namespace] = /namespace\s*=?\s*"(.*)"/.exec(project.read(`${APP}/build.gradle`));
    const [, name] = /<activity[^>]*android:name="(.*?)"/.exec(
      project.read(`${APP}/src/main/AndroidManifest.xml`),
    );
    const { all: code } = await run`javap -c -cp classes ${namespace + name}`;
    t.regex(code, /Method com\/getcapacitor\/BridgeActivity\.onStart/);
    t.regex(code, new RegExp(`sipush +${FLAG_KEEP_SCREEN_ON}\\s.*android/view/Window\\.addFlags`));

    // Android's own onStart is protected, so only Capacitor's real class refuses this.
    project.write(ACTIVITY, project.read(ACTIVITY).replace('public void', 'protected void'));
    t.is((await compile()).exitCode, 1);
  },
);

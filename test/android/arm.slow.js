// The stand-in's browser is this machine's. A page script gives the answers of a 32-bit ARM one.
import { counterScene } from '../support/project.js';
import { preparedProjects, runIsolated, serialOf, testWithAdb } from './rig.js';

const ARM_NAN = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Real, args) {
    const instance = new Real(...args);
    return Object.keys(instance.exports).join() === 'f' ? { exports: { f: () => 0x7fc00000 } } : instance;
  },
});`;
const SHORT_STRINGS = `String.prototype.repeat = new Proxy(String.prototype.repeat, {
  apply: (repeat, text, [count]) => repeat.call(text, count > 2 ** 28 - 16 ? Infinity : count),
});`;

const BOTH_WIDTHS = { 'ro.product.cpu.abilist': 'arm64-v8a,armeabi-v7a,armeabi' };
const PHONE = { abi: 'arm64-v8a', properties: BOTH_WIDTHS, pageScript: ARM_NAN };
const NARROW_WEBVIEW = { ...PHONE, webViewAbi: 'armeabi-v7a', pageScript: ARM_NAN + SHORT_STRINGS };

const newProject = preparedProjects({ 'scenes/counter.scene.js': counterScene() });

async function verifyOn(t, settings, devices) {
  const project = await newProject(t);
  const entries = Object.entries(settings).map(([name, own]) => [
    name,
    { apk: 'prebuilt.apk', ...own },
  ]);
  project.write('samesim.config.json', {
    platforms: Object.keys(settings),
    platformSettings: Object.fromEntries(entries),
  });
  return runIsolated(project, ['verify', '--no-baseline'], devices);
}

testWithAdb('of two 64-bit stand-ins, each platform takes the one with its WebView', async (t) => {
  const named = (traits, model) => ({
    ...traits,
    properties: { ...BOTH_WIDTHS, 'ro.product.model': model },
  });
  const { exitCode, scene, stdout } = await verifyOn(
    t,
    { 'android-arm': {}, 'android-arm64': {} },
    [named(PHONE, 'wide stand-in'), named(NARROW_WEBVIEW, 'narrow stand-in')],
  );
  t.is(exitCode, 0, stdout);
  const [narrow, wide] = scene.runs.slice(-2).map(({ identity }) => identity);
  t.like(narrow, {
    platform: 'android-arm',
    arch: 'arm',
    details: { model: 'narrow stand-in', 'device ABI': 'arm64-v8a' },
  });
  t.like(wide, { arch: 'arm64', details: { model: 'wide stand-in', 'device ABI': undefined } });
});

testWithAdb('a run counts for an ARM platform only if every source agrees', async (t) => {
  const cases = {
    'all-32-bit': [{ ...NARROW_WEBVIEW, abi: 'armeabi-v7a' }],
    'wide-webview': [PHONE, /runs as arm64-v8a.*--platform android-arm64`/],
    'narrow-webview': [
      NARROW_WEBVIEW,
      /runs as armeabi-v7a.*--platform android-arm`/,
      'android-arm64',
    ],
    'wide-page': [{ ...NARROW_WEBVIEW, pageScript: ARM_NAN }, /page runs in a 64-bit process/],
    'narrow-page': [
      { ...NARROW_WEBVIEW, webViewAbi: 'arm64-v8a' },
      /in a 32-bit process/,
      'android-arm64',
    ],
    'only-64-bit': [{ ...NARROW_WEBVIEW, properties: {} }, /is arm64-v8a and runs no 32-bit code/],
    tango: [
      { ...NARROW_WEBVIEW, properties: { ...BOTH_WIDTHS, 'tango.enabled': '1' } },
      /translates 32-bit code with Tango/,
    ],
    translates: [
      { ...NARROW_WEBVIEW, abi: 'x86_64' },
      /armeabi-v7a device is needed, and \S+ is x86_64/,
    ],
  };
  const rows = Object.entries(cases);
  const { exitCode, scene } = await verifyOn(
    t,
    Object.fromEntries(
      rows.map(([name, [, , kind = 'android-arm']], index) => [
        name,
        { kind, serial: serialOf(index) },
      ]),
    ),
    rows.map(([, [traits]]) => traits),
  );
  t.is(exitCode, 3);
  t.like(scene.runs.at(-1), { platform: 'all-32-bit', trail: scene.runs[0].trail });
  for (const [name, [, message]] of rows.slice(1)) {
    const { reason, remedy } = scene.notRun.find(({ platform }) => platform === name) ?? {};
    t.regex(`${reason} ${remedy}`, message, name);
  }
});

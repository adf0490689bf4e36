import test from 'ava';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { quoteForShell } from '../../harness/system/command.ts';
import * as parse from '../../platforms/shared/android/adb/parse.ts';
import { testOnPosix } from '../support/system.js';

const check = (property, numRuns = 500) => fc.assert(property, { seed: 3, numRuns });

const FRAGMENTS = [
  '\n',
  '\r\n',
  '\t',
  ' ',
  '\0',
  '[',
  ']',
  ']: [',
  '(',
  ', ',
  ')',
  '@',
  '_',
  '42',
  '0',
  '99999',
  'null',
  'device',
  'no permissions',
  'Success',
  'Failure [',
  'Error:',
  'Status: ok',
  'primaryCpuAbi=',
  ' @webview_devtools_remote_',
  'Current WebView package (name, version): (',
  'com.x',
  '__proto__',
];
const garbage = fc
  .array(
    fc.oneof(
      { weight: 5, arbitrary: fc.constantFrom(...FRAGMENTS) },
      fc.string({ unit: 'binary' }),
    ),
    { maxLength: 30, size: 'max' },
  )
  .map((parts) => parts.join(''));
const newline = fc.constantFrom('\n', '\r\n', '\r\r\n');
const noise = fc.array(
  fc.constantFrom(
    '',
    '* daemon started successfully',
    'Performing Streamed Install',
    'WARNING: linker: unused DT entry',
  ),
);
const socketLine = (name) => `0000000000000000: 00000002 00000000 00010000 0001 01 52617 @${name}`;

test('any text is read without a throw, and gives only values of the promised form', (t) => {
  check(
    fc.property(garbage, (text) => {
      for (const { serial, state } of parse.parseDevices(text))
        t.true(text.includes(`${serial}\t${state}`));
      for (const [name, value] of parse.parseProperties(text))
        t.true(text.includes(`[${name}]: [${value}]`));
      t.regex(parse.parseWebViewPackage(text)?.name ?? 'none', /^[a-z][\w.]*$/i);
      t.regex(parse.parsePrimaryAbi(text) ?? 'none', /^(?!null$)\S+$/);
      t.regex(parse.parsePids(text).join(), /^[\d,]*$/);
      t.regex(parse.parseDevToolsSocket(text, ['42']) ?? 'none_42', /^[\w.-]+_42$/);
      const port = parse.parsePort(text) ?? 1;
      t.true(Number.isInteger(port) && port >= 1 && port <= 65_535);
      if (!parse.parseInstallFailure(text)) t.regex(text, /^\s*Success\s*$/m);
      if (parse.parseStartFailure(text) === undefined) t.regex(text, /^\s*Status: ok\s*$/m);
    }),
    2000,
  );
});

test('a failure is found whatever surrounds it, a word of success included', (t) => {
  const installs = [
    'Failure [INSTALL_FAILED_X: why]',
    'adb: failed to install /a b/x.apk: Failure [INSTALL_FAILED_X]',
  ];
  const starts = [
    'Error: Activity not started, unable to resolve Intent',
    'Warning: Activity not started, intent has been delivered to currently running top-most instance.',
    'java.lang.SecurityException: Permission Denial',
  ];
  check(
    fc.property(
      garbage,
      fc.constantFrom(...installs),
      fc.constantFrom(...starts),
      newline,
      (text, install, start, end) => {
        t.is(
          parse.parseInstallFailure(['Success', install, text].join(end)).code,
          'INSTALL_FAILED_X',
        );
        t.truthy(parse.parseStartFailure([text, start, 'Status: ok'].join(end)));
      },
    ),
  );
  t.truthy(parse.parseInstallFailure(''));
  t.not(parse.parseStartFailure(''), undefined);
});

test('success is found among warnings, with any line ending', (t) => {
  check(
    fc.property(
      noise,
      newline,
      fc.integer({ min: 1, max: 65_535 }),
      fc.constantFrom('ok', 'timeout'),
      (lines, end, port, status) => {
        const among = (line) => [...lines, line, ...lines].join(end);
        t.is(parse.parseInstallFailure(among('Success')), undefined);
        t.is(parse.parseStartFailure(among(`Status: ${status}`)), undefined);
        t.is(parse.parsePort(among(String(port))), port);
        t.is(
          parse.parseProperties(among('[ro.product.model]: [Tab [A] 10]')).get('ro.product.model'),
          'Tab [A] 10',
        );
      },
    ),
  );
});

test('a list of devices is read back whole', (t) => {
  const serial = fc.constantFrom(
    'R58M123',
    'emulator-5554',
    '192.0.2.1:5555',
    'adb-R58 (2)._adb-tls-connect._tcp',
    '(no serial number)',
  );
  const state = fc.constantFrom(
    'device',
    'offline',
    'unauthorized',
    'authorizing',
    'recovery',
    'no permissions',
  );
  check(
    fc.property(
      fc.array(fc.record({ serial, state }, { noNullPrototype: true })),
      noise,
      newline,
      (devices, lines, end) => {
        const rows = devices.map(
          (device) =>
            `${device.serial}\t${device.state}${device.state === 'no permissions' ? ' (user in plugdev group); see [help]' : ''}`,
        );
        t.deepEqual(
          parse.parseDevices([...lines, 'List of devices attached', ...rows, ''].join(end)),
          devices,
        );
      },
    ),
  );
});

test("the socket is that of the app's whole pid, wherever it is listed", (t) => {
  check(
    fc.property(
      fc.uniqueArray(fc.integer({ min: 1, max: 130 }), { minLength: 1 }),
      fc.constantFrom('', 'dev.app_'),
      newline,
      (pids, infix, end) => {
        const table = pids
          .map((pid) => socketLine(`webview_devtools_remote_${infix}${pid}`))
          .join(end);
        for (const pid of [1, 2, 11, 12, pids.at(-1)]) {
          t.is(
            parse.parseDevToolsSocket(table, [String(pid)]),
            pids.includes(pid) ? `webview_devtools_remote_${infix}${pid}` : undefined,
          );
        }
      },
    ),
  );
});

testOnPosix('a word comes through a shell as it went in', (t) => {
  const words = [
    '',
    'a b',
    "it's",
    '$HOME',
    '*',
    '"',
    '\\',
    'a\nb',
    '~',
    'a=b',
    '#',
    'é',
    'plain/-1.0',
  ];
  const { stdout } = execaSync('sh', ['-c', `printf '%s|' ${words.map(quoteForShell).join(' ')}`]);
  t.deepEqual(stdout.split('|').slice(0, -1), words);
});

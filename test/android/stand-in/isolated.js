// Runs in a network namespace of its own, with the adb server, the stand-ins, the browser and the command under test.
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { execa, getEachMessage, sendMessage } from 'execa';
import { findChromium } from '../../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../../platforms/chromium/flags.ts';
import { StandIn } from './device.js';

const adb = (...args) => execa('adb', args, { stdin: 'ignore' });
let browser;

await execa('ip', ['link', 'set', 'lo', 'up'], {
  env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
});
try {
  for await (const request of getEachMessage()) await sendMessage(await runCommand(request));
} finally {
  await stopServer();
  await (await browser)?.close();
}

async function runCommand({ devices, args, options }) {
  let command;
  const standIns = devices.map(
    ({ traits }) => new StandIn(traits, { getBrowser, interrupt: () => command.kill('SIGINT') }),
  );
  if (devices.length > 0) await adb('start-server');
  await Promise.all(devices.map(({ serial }, index) => connect(standIns[index], serial)));
  command = execa(process.execPath, args, { ...options, reject: false });
  const { exitCode, stdout, stderr } = await command;
  const isServerLeft = isServerRunning();
  const forwards = isServerLeft ? (await adb('forward', '--list')).stdout.trim() : '';
  const seen = standIns.map(({ log, pid, removedApps, files }) => ({
    log,
    isAppRunning: pid !== undefined,
    removedApps,
    files: files.list(),
  }));
  await stopServer();
  await Promise.all(standIns.map((standIn) => standIn.close()));
  return { exitCode, stdout, stderr, isServerLeft, forwards, seen };
}

async function connect(standIn, serial) {
  const { state = 'device' } = standIn.traits;
  await standIn.plugIn(Number(serial.split(':')[1]));
  const connecting = adb('connect', serial).catch(() => {});
  // adb waits ten seconds for a device that does not answer, and lists it meanwhile.
  if (state === 'device') await connecting;
  while (!(await adb('devices')).stdout.includes(`${serial}\t${state}`)) await delay(20);
}

async function stopServer() {
  if (isServerRunning()) await adb('kill-server');
  while (isServerRunning()) await delay(20);
}

function isServerRunning() {
  const port = Number(process.env.ANDROID_ADB_SERVER_PORT).toString(16).toUpperCase();
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter((table) => existsSync(table));
  return tables.some((table) =>
    new RegExp(`:${port} 0+:0000 0A`).test(readFileSync(table, 'utf8')),
  );
}

function getBrowser() {
  return (browser ??= import('puppeteer-core').then(({ launch }) =>
    launch({
      executablePath: findChromium(undefined, '.'),
      args: chromiumFlags(),
      timeout: 0,
      protocolTimeout: 0,
      networkEnabled: false,
    }),
  ));
}

import { PlatformError } from '../../../../harness/contract/errors.ts';
import { quoteForShell } from '../../../../harness/system/command.ts';
import { oneLine } from '../one-line.ts';
import { runAdb, type AdbLimits, type AdbResult } from './client.ts';

/** One device, through adb. Every call has a deadline. */
export class Device {
  readonly serial: string;
  readonly adbPath: string;
  private readonly limits: AdbLimits;

  constructor(adbPath: string, serial: string, limits: AdbLimits) {
    this.adbPath = adbPath;
    this.serial = serial;
    this.limits = limits;
  }

  /** The same device, for calls under other limits. */
  within(limits: AdbLimits): Device {
    return new Device(this.adbPath, this.serial, { ...this.limits, ...limits });
  }

  /** For clean-up, which must run after Ctrl-C too and must not hold it up for long. */
  forCleanUp(): Device {
    return this.within({ signal: undefined, timeoutMs: 10_000 });
  }

  /** A command that fails is a result. A device that has gone is an error. */
  async adb(...args: string[]): Promise<AdbResult> {
    const result = await runAdb(this.adbPath, ['-s', this.serial, ...args], this.limits);
    // adb's exit codes cannot be told from those of the device's commands.
    if (result.exitCode !== 0) await this.checkConnected();
    return result;
  }

  async checkConnected(): Promise<void> {
    const { stdout } = await runAdb(this.adbPath, ['-s', this.serial, 'get-state'], this.limits);
    if (stdout.trim() === 'device') return;
    throw new PlatformError(
      `${this.serial} was disconnected`,
      'Check the cable or the network, see that `adb devices` lists it, and run again.',
    );
  }

  /** adb joins its arguments, and the device's shell parts them again. */
  shell(...words: string[]): Promise<AdbResult> {
    return this.adb('shell', words.map(quoteForShell).join(' '));
  }

  /** What a command prints, where it must succeed. */
  async read(...words: string[]): Promise<string> {
    const { exitCode, stdout, output } = await this.shell(...words);
    if (exitCode === 0) return stdout;
    throw new PlatformError(
      `\`${words.join(' ')}\` failed on ${this.serial}: ${oneLine(output)}`,
      'Restart the device, or use another.',
    );
  }
}

import type { Conditions } from '../../contract/run.ts';
import { skewClocks } from './clock.ts';
import { showCores } from './cores.ts';
import { captureFrames, playAudio, renderFrames } from './frames.ts';
import { nudgeMath } from './math.ts';
import { makeNoise } from './noise.ts';
import { joinLate, rollBack } from './restore.ts';
import type { Disturbance, Stage } from './stage.ts';
import { fireTimers } from './timers/fire.ts';
import { queueTimers } from './timers/intercept.ts';

/** Changes the globals. It must come before the scene loads, since engines keep their own references to them. */
export function applyAmbientConditions({
  clock,
  nudgeMath: shouldNudge,
  seed = 0,
  locale,
  timers,
  cores,
}: Conditions): void {
  if (clock) skewClocks(clock);
  if (shouldNudge) nudgeMath(seed);
  if (locale) checkLocale(locale);
  if (timers) queueTimers();
  if (cores !== undefined) showCores(cores);
}

export function disturbancesFor(stage: Stage): Disturbance[] {
  const { frames, audio, capture, noise, restore, timers } = stage.conditions;
  return [
    frames !== undefined && renderFrames(stage, frames),
    audio && playAudio(stage),
    capture && captureFrames(stage),
    noise && makeNoise(stage),
    restore && (restore === 'late-join' ? joinLate(stage) : rollBack(stage)),
    timers && fireTimers(stage, timers),
  ].filter((disturbance) => typeof disturbance === 'function');
}

/** A runtime without that locale's data falls back to English in silence, and the variation would pass unmade. */
function checkLocale({ language, timeZone }: NonNullable<Conditions['locale']>): void {
  const actual = new Intl.DateTimeFormat().resolvedOptions();
  if (actual.locale.slice(0, 2) !== language.slice(0, 2) || actual.timeZone !== timeZone) {
    throw new Error(
      `asked for ${language} in ${timeZone}, this runtime gave ${actual.locale} in ${actual.timeZone}. Use a build with full ICU data.`,
    );
  }
}

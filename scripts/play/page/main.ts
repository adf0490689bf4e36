import type { Scene, Sim } from 'samesim';
import { createRecorder } from 'samesim/recorder';
import { SCREEN, type Sound } from '../../../engine/render/draw.ts';
import type { Game } from '../../../engine/model/game.ts';
import { forwardHostEvents, watchControls } from './input.ts';
import { createSpeaker } from './speaker.ts';

const STEP_SECONDS = 1 / 60;
/** After a stall the game slows down, rather than race to catch up. */
const LONGEST_FRAME_SECONDS = 0.1;

const query = new URLSearchParams(location.search);
const name = query.get('scene') ?? 'scene';
const canvas = element('canvas') as HTMLCanvasElement;
const recorder = createRecorder<string[]>();

let paused = false;
let steps = 0;
let stepsAskedFor = 0;

play().catch((error: unknown) => {
  element('#error').textContent = `Stopped after step ${steps}: ${String(error)}`;
});

async function play(): Promise<never> {
  const { default: scene, game } = (await import(new URL('scene.mjs', location.href).href)) as {
    default: Scene<object>;
    game?: Game;
  };
  const controls = game?.controls;
  // What is recorded runs offline, so that the recorded input is all that varies.
  const params = { ...scene.params, mode: controls ? 'offline' : 'live' };
  const sim = await scene.create({
    seed: scene.seed ?? 0,
    params,
    job: async (work) => work(),
    advance: () => Promise.reject(new Error('The play page runs in real time.')),
  });
  const takeActions = controls && watchControls(controls);
  const speak = createSpeaker();
  setUpPage(controls);
  forwardHostEvents(canvas, SCREEN, (event) => sim.hostEvent?.(event));

  let [lastMs, owedSeconds] = [await nextFrameMs(), 0];
  for (;;) {
    const nowMs = await nextFrameMs();
    const dt = paused
      ? stepsAskedFor * STEP_SECONDS
      : Math.min((nowMs - lastMs) / 1000, LONGEST_FRAME_SECONDS);
    const due = paused ? stepsAskedFor : Math.floor((owedSeconds + dt) / STEP_SECONDS);
    [lastMs, owedSeconds, stepsAskedFor] = [
      nowMs,
      paused ? 0 : owedSeconds + dt - due * STEP_SECONDS,
      0,
    ];
    for (let count = 0; count < due; count++) {
      const actions = takeActions?.();
      // Recorded first, so that the input which breaks a game is in its replay.
      if (actions) recorder.record(actions);
      await sim.step(actions);
      steps++;
      speak((sim.audio?.() ?? []) as Sound[]);
    }
    sim.render?.({ dt, alpha: paused ? 1 : owedSeconds / STEP_SECONDS, canvas });
    showState(sim);
  }
}

function nextFrameMs(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

function setUpPage(controls: Game['controls']): void {
  document.title = `${name} - samesim`;
  element('#help').textContent = controls
    ? `${Object.entries(controls)
        .map(([key, action]) => `${key}: ${action}`)
        .join('. ')}. Every step is being recorded.`
    : 'This scene takes no input, so nothing is recorded. It runs live: T changes the quality tier.';
  element('#save').hidden = !controls;
  element('#save').onclick = saveReplay;
  element('#pause').onclick = () => setPaused(!paused);
  element('#restart').onclick = () => location.reload();
  addEventListener('keydown', ({ code, repeat }) => {
    if (code === 'KeyP' && !repeat) setPaused(!paused);
    if (code === 'Period' && paused) stepsAskedFor++;
  });
  setPaused(query.has('paused'));
}

function setPaused(value: boolean): void {
  paused = value;
  element('#pause').textContent = paused ? 'Resume' : 'Pause';
}

function showState(sim: Sim): void {
  element('#step').textContent = String(steps);
  element('#readings').textContent = Object.entries(sim.readings?.() ?? {})
    .map(([key, value]) => `${key}=${value}`)
    .join(' ');
}

function saveReplay(): void {
  const href = URL.createObjectURL(new Blob([recorder.text()], { type: 'application/jsonl' }));
  Object.assign(document.createElement('a'), { href, download: `${name}.jsonl` }).click();
}

function element(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

import type { Sound } from '../../../engine/render/draw.ts';

const VOLUME = 0.05;

/** Silent until the first key or click, before which browsers allow no sound. */
export function createSpeaker(): (sounds: readonly Sound[]) => void {
  let context: AudioContext | undefined;
  for (const type of ['keydown', 'click'])
    addEventListener(type, () => (context ??= new AudioContext()));
  return (sounds) => {
    if (context?.state !== 'running') return;
    for (const { pitchHz, seconds } of sounds) {
      const tone = new OscillatorNode(context, { type: 'triangle', frequency: pitchHz });
      tone.connect(new GainNode(context, { gain: VOLUME })).connect(context.destination);
      tone.start();
      tone.stop(context.currentTime + seconds);
    }
  };
}

import { SeededRandom } from '../random.ts';
import type { HostEvent } from '../../contract/scene.ts';
import type { Disturbance, Stage } from './stage.ts';

const KEYS = [
  ...'abcdefghijklmnopqrstuvwxyz0123456789 ',
  'Enter',
  'Escape',
  'ArrowUp',
  'ArrowDown',
  'ArrowLeft',
  'ArrowRight',
  'F1',
  'F2',
];

/** Spreads keys, clicks, and focus and power changes over the run. */
export function makeNoise({ player, host, conditions, lastStep, notes }: Stage): Disturbance {
  const schedule = scheduleEvents(new SeededRandom(conditions.seed), lastStep);
  return async (step) => {
    const events = schedule.get(step);
    if (!events) return;
    notes.lastEvents = events;
    for (const event of events) {
      if (conditions.noise === 'browser')
        await player.call("the page's input listener", () => host.sendInput!(event));
      else await player.call('hostEvent()', () => player.sim.hostEvent?.({ ...event }));
    }
  };
}

function scheduleEvents(random: SeededRandom, lastStep: number): Map<number, HostEvent[]> {
  const key = (name: string): HostEvent => ({ type: 'key', key: name });
  const clicks = (): HostEvent[] =>
    [1, 2, 3].map(() => ({ type: 'click', x: random.between(0, 639), y: random.between(0, 479) }));
  // An event and the one that undoes it fall in different halves, so that steps run between them.
  const halves: HostEvent[][] = [
    [
      ...KEYS.map(key),
      ...clicks(),
      { type: 'focus', focused: false },
      { type: 'power', onBattery: true },
    ],
    [key('T'), ...clicks(), { type: 'focus', focused: true }, { type: 'power', onBattery: false }],
  ];
  const schedule = new Map<number, HostEvent[]>();
  halves.forEach((events, half) =>
    random.shuffled(events).forEach((event, index) => {
      const step = Math.floor(((half + index / events.length) * lastStep) / 2);
      schedule.set(step, [...(schedule.get(step) ?? []), event]);
    }),
  );
  return schedule;
}

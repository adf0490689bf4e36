import type { HostEvent } from 'samesim';
import { BUTTON_SIZE, type Draw } from '../render/draw.ts';
import type { World } from './world.ts';

/** Takes what the player and the machine do outside the recorded input. `draws` is the last frame, whose buttons a click may hit. */
export function takeHostEvent(world: World, event: HostEvent, draws: readonly Draw[]): void {
  if (world.mode === 'offline') return;
  switch (event.type) {
    case 'key':
      if (event.key === 't' || event.key === 'T')
        world.tier = world.tier === 'high' ? 'low' : 'high';
      break;
    case 'power':
      world.tier = event.onBattery ? 'low' : 'high';
      break;
    case 'click':
      press(world, event, draws);
      break;
    case 'focus':
      break;
  }
}

/** The message waits for the next fixed step, so whatever it spawns is spawned on the sim clock. */
function press(world: World, { x, y }: { x: number; y: number }, draws: readonly Draw[]): void {
  const button = draws
    .filter((draw) => draw.type === 'button')
    .findLast(
      (draw) =>
        x >= draw.x &&
        x < draw.x + BUTTON_SIZE.width &&
        y >= draw.y &&
        y < draw.y + BUTTON_SIZE.height,
    );
  if (button) world.mail.send(button.message);
}

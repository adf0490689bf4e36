import {
  behaviour,
  box,
  Draw,
  spawn,
  thing,
  v3,
  type Behaviour,
  type Body,
  type Command,
  type Kind,
} from '../../engine/index.ts';

const COLOURS: Readonly<Record<string, number>> = {
  concrete: 0xd9d4c9,
  slab: 0xb9b4aa,
  steel: 0x66717f,
  glass: 0x6fb0dc,
  bronze: 0xc99a5b,
  brick: 0xc2603f,
  wood: 0xc99552,
  sand: 0xe6c987,
  iron: 0x474d57,
  red: 0xe0504a,
  blue: 0x4a8be0,
  green: 0x3fae7a,
  yellow: 0xf2c53d,
  skin: 0xf0c29b,
};

/** A body with no behaviour of its own. */
export const Prop = thing<{ material: string }>('prop');

export const Ground = thing<null>('ground');

export const GROUND = spawn(Ground, null, {
  shape: box(v3(200, 1, 200)),
  position: v3(0, -1, 0),
  anchored: true,
});

export function prop(material: string, body: Body): Command {
  return spawn(Prop, { material }, body);
}

export function drawMaterial<State extends { material: string }>(kind: Kind<State>): Behaviour {
  return behaviour(`draw-${kind.name}`, {
    on: kind,
    writes: ['draws'],
    run: ({ id, self }) => ({ draws: [Draw.solid(id, COLOURS[self.material] ?? 0xff00ff)] }),
  });
}

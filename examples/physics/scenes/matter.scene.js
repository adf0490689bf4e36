// Matter.js turns bodies with Math.sin and Math.cos. Without the first import, Node 20 and Chromium part within a second.
import 'samesim/portable-math';
import Matter from 'matter-js';

const { Bodies, Composite, Engine } = Matter;

export default {
  steps: [1, 60, 240],
  layout: 'f64',
  create() {
    const engine = Engine.create();
    const funnel = [
      Bodies.rectangle(200, 300, 360, 20, { isStatic: true, angle: 0.5 }),
      Bodies.rectangle(600, 300, 360, 20, { isStatic: true, angle: -0.5 }),
      Bodies.rectangle(400, 600, 1600, 40, { isStatic: true }),
    ];
    const gravel = Array.from({ length: 40 }, (_, index) =>
      Bodies.polygon(
        180 + (index % 10) * 48,
        180 - Math.floor(index / 10) * 44,
        3 + (index % 4),
        16,
      ),
    );
    Composite.add(engine.world, [...funnel, ...gravel]);
    return {
      step() {
        Engine.update(engine, 1000 / 60);
      },
      transforms(out) {
        gravel.forEach(({ position, angle }, index) =>
          out.add2d(index, position.x, position.y, angle),
        );
      },
      readings: () => ({ through: gravel.filter(({ position }) => position.y > 400).length }),
    };
  },
};

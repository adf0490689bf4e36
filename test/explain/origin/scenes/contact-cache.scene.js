// --variation restore. The snapshot has every body and misses the engine's table of contact pairs:
// the origin is where matter.js reads `pairs.table`.
import Matter from 'matter-js';

const FIELDS = [
  'position',
  'positionPrev',
  'positionImpulse',
  'velocity',
  'speed',
  'angle',
  'anglePrev',
  'angularVelocity',
  'angularSpeed',
  'bounds',
  'axes',
  'totalContacts',
  'deltaTime',
];

export default {
  steps: [120],
  layout: 'f64',
  create() {
    const engine = Matter.Engine.create();
    const boxes = [0, 1, 2].map((row) =>
      Matter.Bodies.rectangle(100 + row * 3, 150 - row * 45, 40, 40),
    );
    Matter.Composite.add(engine.world, [
      ...boxes,
      Matter.Bodies.rectangle(100, 200, 400, 20, { isStatic: true }),
    ]);
    return {
      step() {
        Matter.Engine.update(engine, 1000 / 60);
      },
      transforms(out) {
        boxes.forEach((box, id) => out.add2d(id, box.position.x, box.position.y, box.angle));
      },
      save: () =>
        boxes.map((box) => ({
          fields: Object.fromEntries(FIELDS.map((field) => [field, box[field]])),
          corners: box.vertices.map(({ x, y }) => ({ x, y })),
        })),
      restore(saved) {
        saved.forEach(({ fields, corners }, id) => {
          Object.assign(boxes[id], fields);
          corners.forEach((corner, index) => Object.assign(boxes[id].vertices[index], corner));
        });
      },
    };
  },
};

// Box2D v3 in WASM. The bundle takes its .wasm files along.
import loadBox2D from 'box2d3-wasm';

export default {
  steps: [1, 60, 240],
  layout: 'f32',
  async create() {
    const box2d = await loadBox2D({ pthreadCount: 0 });
    const worldDefinition = box2d.b2DefaultWorldDef();
    worldDefinition.gravity = new box2d.b2Vec2(0, -10);
    const world = box2d.b2CreateWorld(worldDefinition);

    const addBox = ({ x, y, halfWidth, halfHeight, spin }) => {
      const definition = box2d.b2DefaultBodyDef();
      definition.position = new box2d.b2Vec2(x, y);
      if (spin !== undefined) {
        definition.type = box2d.b2BodyType.b2_dynamicBody;
        definition.angularVelocity = spin;
      }
      const body = box2d.b2CreateBody(world, definition);
      box2d.b2CreatePolygonShape(
        body,
        box2d.b2DefaultShapeDef(),
        box2d.b2MakeBox(halfWidth, halfHeight),
      );
      return body;
    };
    addBox({ x: 0, y: -0.5, halfWidth: 30, halfHeight: 0.5 });
    const dominoes = Array.from({ length: 30 }, (_, index) =>
      addBox({ x: index - 15, y: 1, halfWidth: 0.125, halfHeight: 1, spin: index === 0 ? -4 : 0 }),
    );

    return {
      step() {
        box2d.b2World_Step(world, 1 / 60, 4);
      },
      transforms(out) {
        dominoes.forEach((body, index) => {
          const position = box2d.b2Body_GetPosition(body);
          const rotation = box2d.b2Body_GetRotation(body);
          out.add2d(index, position.x, position.y, box2d.b2Rot_GetAngle(rotation));
          position.delete();
          rotation.delete();
        });
      },
    };
  },
};

// The package's index brings in thousands of modules, and is what most games import.
import * as Babylon from '@babylonjs/core';
import HavokPhysics from '@babylonjs/havok';

const { MeshBuilder, PhysicsAggregate, PhysicsShapeType, Vector3 } = Babylon;

export default {
  steps: [1, 60, 600],
  async create() {
    const scene = new Babylon.Scene(new Babylon.NullEngine());
    scene.activeCamera = new Babylon.FreeCamera('camera', new Vector3(0, 10, -40));
    // With `false`, each frame is one fixed step, whatever the clock says.
    const havok = new Babylon.HavokPlugin(false, await HavokPhysics());
    scene.enablePhysics(new Vector3(0, -9.81, 0), havok);
    const ground = MeshBuilder.CreateGround('ground', { width: 200, height: 200 });
    new PhysicsAggregate(ground, PhysicsShapeType.BOX, { mass: 0 });
    const crates = Array.from({ length: 300 }, (_, index) => {
      const crate = MeshBuilder.CreateBox(`crate${index}`, { size: 1 });
      const [column, row, level] = [index % 5, Math.floor(index / 5) % 5, Math.floor(index / 25)];
      // Each level overhangs the one below, so the stack falls.
      crate.position.set(column * 1.25 + level * 0.25, 1 + level * 1.5, row * 1.25 + level * 0.125);
      new PhysicsAggregate(crate, PhysicsShapeType.BOX, { mass: 1, restitution: 0.25 });
      return crate;
    });
    return {
      step: () => scene.render(),
      state: () => crates.map(({ position, rotationQuaternion: turn }) => ({ position, turn })),
    };
  },
};

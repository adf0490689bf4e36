// Phaser needs a DOM and runs its own loop, so the scene asks for a browser and for the clock.
import Phaser from 'phaser';

export default {
  steps: [1, 60, 600],
  desktop: 'chromium',
  time: 'virtual',
  async create({ advance }) {
    const scene = new Phaser.Scene();
    await new Promise((resolve) => {
      scene.create = resolve;
      const physics = { default: 'arcade', arcade: { gravity: { y: 300 } } };
      new Phaser.Game({ type: Phaser.CANVAS, physics, scene });
    });
    const balls = scene.physics.add.group({ bounceX: 1, bounceY: 0.9, collideWorldBounds: true });
    for (let index = 0; index < 40; index++) {
      balls.create(40 + index * 23, 50 + (index % 7) * 60).setVelocityX(index * 9 - 170);
    }
    scene.physics.add.collider(balls, balls);
    const bodies = balls.getChildren().map(({ body }) => body);
    return {
      step: () => advance(1000 / 60),
      state: () => bodies.map(({ position, velocity }) => ({ position, velocity })),
    };
  },
};

import { createReef } from '@/reef.js';

export default {
  steps: [1, 60, 300],
  async create() {
    const { world, update } = await createReef();
    return { step: update, state: () => world.entities };
  },
};

import { swarmScene } from '../swarm-scene.js';

// Contraction is off, so x64, arm64 and wasm32 agree.
export default swarmScene({ flags: ['-ffp-contract=off'] });

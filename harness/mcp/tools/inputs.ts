// The inputs that several tools take. They are named as the API's options are.
import * as z from 'zod/mini';
import { runSettingsShape } from '../../project/config.ts';
import { optional, required } from '../tool.ts';

const { platforms, variations, repeat, timeout, seed } = runSettingsShape;

export const SCENE = required(z.string(), "A scene's name or file");

export const SCENES = optional(z.array(z.string()), 'Scene names or files. Default: every scene');

export const RUN_INPUTS = {
  platforms: required(platforms, "Such as node, chromium or firefox. Default: the config's"),
  variations: required(variations, 'Such as framerate or restore, or ["all"]'),
  repeat: required(repeat, 'Plain runs on each platform, to catch rare faults'),
  timeout: required(timeout, 'Seconds that a run may go without progress'),
  seed: required(seed, "The variations' seed"),
};

export const SUBSTITUTE_INPUTS = {
  sceneSeed: optional(z.int(), "Takes the place of the scene's seed, and leaves the baseline out"),
  replay: optional(z.string(), "A replay or dump to play in the place of the scene's own"),
};

export const BASELINE = optional(z.boolean(), 'false leaves out the comparison with the baseline');

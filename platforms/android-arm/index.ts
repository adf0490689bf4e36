import { ARM } from '../shared/android/abi.ts';
import { androidPlatform } from '../shared/android/platform.ts';

export default androidPlatform(ARM);

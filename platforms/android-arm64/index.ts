import { ARM64 } from '../android/abi.ts';
import { androidPlatform } from '../android/platform.ts';

export default androidPlatform(ARM64);

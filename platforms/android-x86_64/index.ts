import { X86_64 } from '../android/abi.ts';
import { androidPlatform } from '../android/platform.ts';

export default androidPlatform(X86_64);

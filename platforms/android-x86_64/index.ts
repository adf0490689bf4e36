import { X86_64 } from '../shared/android/abi.ts';
import { androidPlatform } from '../shared/android/platform.ts';

export default androidPlatform(X86_64);

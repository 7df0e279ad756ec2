import { unzipSync, type Unzipped } from 'fflate';
import { MB } from '@/lib/common/file-size';

const [MOST_UNPACKED, MOST_PARTS] = [120 * MB, 5000];

export type OfficeFault = 'broken' | 'tooComplex' | 'locked';

/** Office keeps a file with a password, as it kept its old formats, in a container that begins so. */
const isCompound = (bytes: Uint8Array): boolean => bytes[0] === 0xd0 && bytes[1] === 0xcf;

/**
 * The parts of an Office file, or why not. A part is unpacked only up to the size that it declares,
 * so a small file cannot swell to fill the memory of whatever reads it next.
 */
export function unpack(bytes: Uint8Array): Unzipped | OfficeFault {
  if (isCompound(bytes)) return 'locked';
  let [size, parts] = [0, 0];
  const fits = (): boolean => size <= MOST_UNPACKED && parts <= MOST_PARTS;
  try {
    const unpacked = unzipSync(bytes, {
      filter({ originalSize }) {
        size += originalSize;
        parts += 1;
        return fits();
      },
    });
    return fits() ? unpacked : 'tooComplex';
  } catch {
    return 'broken';
  }
}

const FRAMES_IN_A_ROW = 5;

/** Layer III's bit rates in kbit/s, for MPEG-1 and for its later, slower versions. */
const BIT_RATES = {
  first: [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  later: [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
};

/** The length of the MP3 or ADTS frame that begins here, or 0 if none does. */
function frameLength(bytes: Buffer, at: number): number {
  if (at + 7 > bytes.length || bytes[at] !== 0xff) return 0;
  const [kind, rates] = [bytes.readUInt8(at + 1), bytes.readUInt8(at + 2)];
  if ((kind & 0xf6) === 0xf0) return (bytes.readUIntBE(at + 3, 3) >> 5) & 0x1fff;
  if ((kind & 0xe6) !== 0xe2) return 0;
  const slowdown = [4, 0, 2, 1][(kind >> 3) & 3];
  const bitRate = BIT_RATES[slowdown === 1 ? 'first' : 'later'][rates >> 4];
  const fullRate = [44_100, 48_000, 32_000][(rates >> 2) & 3];
  if (!slowdown || !bitRate || !fullRate) return 0;
  const perKilobit = slowdown === 1 ? 144_000 : 72_000;
  return Math.floor((perKilobit * bitRate * slowdown) / fullRate) + ((rates >> 1) & 1);
}

/**
 * Where the sound starts in a stream that was padded, or cut in mid-frame. Two bytes that look like
 * a frame's turn up in any file, so it takes several frames that follow one another exactly.
 */
export function findFirstFrame(bytes: Buffer): number | undefined {
  for (let start = 0; start < bytes.length; start++) {
    let [at, frames] = [start, 0];
    for (; frames < FRAMES_IN_A_ROW; frames++) {
      const length = frameLength(bytes, at);
      if (length === 0) break;
      at += length;
    }
    if (frames === FRAMES_IN_A_ROW) return start;
  }
  return undefined;
}

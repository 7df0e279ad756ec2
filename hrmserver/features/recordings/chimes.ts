const RATE = 8000;
const SCALE = [262, 294, 330, 392, 440, 523];

/** The 44 bytes that begin a mono, 8-bit WAV file with this many samples. */
export function wavHeader(samples: number): Buffer {
  const header = Buffer.alloc(44);
  header.write('RIFF');
  header.writeUInt32LE(36 + samples, 4);
  header.write('WAVEfmt ', 8);
  [16, 0x0001_0001, RATE, RATE, 0x0008_0001].forEach((word, at) =>
    header.writeUInt32LE(word, 16 + at * 4),
  );
  header.write('data', 36);
  header.writeUInt32LE(samples, 40);
  return header;
}

/** A WAV file of soft chimes, one a second, which stands in for speech. */
export function chimes(seconds: number): Buffer {
  const notes = SCALE.map((pitch) =>
    Uint8Array.from({ length: RATE }, (_, at) => {
      const time = at / RATE;
      return 128 + Math.round(40 * Math.exp(-4 * time) * Math.sin(2 * Math.PI * pitch * time));
    }),
  );
  const tune = Array.from(
    { length: seconds },
    (_, at) => notes[((at * at + at * 2) % 7) % notes.length] ?? new Uint8Array(RATE),
  );
  return Buffer.concat([wavHeader(seconds * RATE), ...tune]);
}

import fc from 'fast-check';

const PIECES = [
  ...['', '\0', '\r\n', '\n\n', '99999', '-1', '0', 'null', '月', '至'],
  ...'"\'<>[]{},;:=&%\\/',
];
const piece = fc.oneof(
  fc.constantFrom(...PIECES).map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 3 }).map((bytes) => Buffer.from(bytes)),
);
const edits = fc.array(fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(12), piece), {
  minLength: 1,
  maxLength: 4,
});

/** The sample, with a few stretches of it replaced. */
export const damaged = (sample: string | Uint8Array) =>
  edits.map((all) => {
    let bytes = Buffer.from(sample);
    for (const [place, length, put] of all) {
      const at = place % (bytes.length + 1);
      bytes = Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + length)]);
    }
    return bytes;
  });

export const FUZZING = { seed: 12, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

/** Text as people's computers save it: UTF-16 with its mark, UTF-8, or else GB18030. */
export function decodeText(bytes: Uint8Array): string {
  const mark = { 'ff,fe': 'utf-16le', 'fe,ff': 'utf-16be' }[
    [...bytes.slice(0, 2)].map((byte) => byte.toString(16)).join()
  ];
  try {
    return new TextDecoder(mark ?? 'utf-8', { fatal: !mark }).decode(bytes);
  } catch {
    return new TextDecoder('gb18030').decode(bytes);
  }
}

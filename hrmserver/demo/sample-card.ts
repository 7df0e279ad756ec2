/** A picture of a card that is plainly no real document. Its words need a Chinese font on this machine. */
export async function sampleCard(...lines: string[]): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const words = lines.map(
    (line, at) => `<text x="40" y="${150 + at * 56}" font-size="28">${line}</text>`,
  );
  const svg = `<svg width="640" height="400" font-family="sans-serif" fill="#34495e">
    <rect width="640" height="400" fill="#e8f0f7"/><rect x="470" y="110" width="130" height="165" fill="#c3d3e2"/>
    <text x="40" y="72" font-size="36" font-weight="bold">SAMPLE 演示样张</text>${words.join('')}</svg>`;
  return sharp(Buffer.from(svg)).png().toBuffer();
}

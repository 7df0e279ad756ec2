/** A round red seal with a star, on white. Its words need a Chinese font on this machine. */
export async function sampleSeal(around: string, below: string): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const star = Array.from({ length: 10 }, (_, at) => {
    const [angle, radius] = [(at * Math.PI) / 5, at % 2 ? 26 : 68];
    return `${radius * Math.sin(angle)},${-radius * Math.cos(angle)}`;
  });
  const letters = [...around].map((letter, at, all) => {
    const turn = (at / Math.max(all.length - 1, 1) - 0.5) * 230;
    return `<text y="-150" font-size="44" transform="rotate(${turn})">${letter}</text>`;
  });
  const svg = `<svg width="640" height="640" viewBox="-230 -230 460 460" fill="#e01e1e" text-anchor="middle" font-family="serif" font-weight="bold">
    <circle r="204" fill="none" stroke="#e01e1e" stroke-width="12"/><polygon points="${star.join(' ')}"/>
    ${letters.join('')}<text y="135" font-size="38">${below}</text></svg>`;
  return sharp(Buffer.from(svg)).flatten({ background: '#fff' }).png().toBuffer();
}

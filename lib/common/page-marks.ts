/** Where a seal goes on a document's pages. The screen and the server draw from the same marks. */

/** A page as it is shown, cropped and turned, in points. */
export interface Size {
  width: number;
  height: number;
}

/** A seal's centre, as fractions of its page from the top left. Pages count from 1. */
export interface Spot {
  page: number;
  x: number;
  y: number;
}

/** The whole picture's box, in points from the page's top left, and the part of its width that shows. */
export interface Mark extends Size {
  page: number;
  left: number;
  top: number;
  from: number;
  to: number;
}

export const POINTS_A_MM = 72 / 25.4;

/** More would leave each a sliver of under 2 mm. */
export const PAGES_A_STRADDLE = 20;

/** The start of a length that is centred at a fraction of the room, and kept inside it. */
const within = (room: number, length: number, fraction: number): number =>
  Math.max(0, Math.min(room - length, fraction * room - length / 2));

export function markAt({ page, x, y }: Spot, size: Size, seal: Size): Mark {
  const [left, top] = [within(size.width, seal.width, x), within(size.height, seal.height, y)];
  return { page, left, top, ...seal, from: 0, to: 1 };
}

/** One seal shared out along the right edges. A long document takes several, in runs of even length. */
export function straddleMarks(pages: Size[], seal: Size, y: number): Mark[] {
  const runs = Math.ceil(pages.length / PAGES_A_STRADDLE);
  const startOf = (run: number): number => Math.ceil((run * pages.length) / runs);
  return pages.map(({ width, height }, at) => {
    const run = Math.floor((at * runs) / pages.length);
    const [place, count] = [at - startOf(run), startOf(run + 1) - startOf(run)];
    const [from, to] = [place / count, (place + 1) / count];
    const [left, top] = [width - to * seal.width, within(height, seal.height, y)];
    return { page: at + 1, left, top, ...seal, from, to };
  });
}

export const sizeOfSeal = (seal: { widthMm: number; heightMm: number }): Size => ({
  width: seal.widthMm * POINTS_A_MM,
  height: seal.heightMm * POINTS_A_MM,
});

export function marksOf(
  pages: Size[],
  seal: Size,
  { spots, straddle }: { spots: Spot[]; straddle?: number | null },
): Mark[] {
  const whole = spots.flatMap((spot) => {
    const size = pages[spot.page - 1];
    return size ? [markAt(spot, size, seal)] : [];
  });
  return straddle == null ? whole : [...whole, ...straddleMarks(pages, seal, straddle)];
}

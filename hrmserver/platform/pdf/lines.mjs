/** Breaks paragraphs into lines. Lengths are in points, from the top left. */

/**
 * @typedef {import('./blocks').Run} Run
 * @typedef {{ left: number, top: number, width: number, height: number }} Box
 * @typedef {Box & Partial<Run> & { fill?: string }} Item Text, a place, or a filled box.
 * @typedef {{ height: number, items: Item[], staysWithNext?: boolean }} Strip No page ends inside one.
 * @typedef {(character: string) => number} Measure A character's width at size 1.
 * @typedef {{ text: string, run: Run, width: number }} Letter
 */

const LEADING = 1.75;
const PLACES = {
  seal: { width: 90, height: 48 },
  signature: { width: 130, height: 48 },
  signedOn: { width: 110, height: 18 },
};

/** Neither starts a line, nor ends one, by the rules of Chinese typesetting (GB/T 15834). */
const CLOSES = /[ ，。、；：！？）》】」』”’…,.;:!?)\]%]/;
const OPENS = /[（《【「『“‘([¥]/;
const WIDE = /^$|[\u2e80-\u{3ffff}]/u;

/** @type {(before: Letter, after: Letter) => boolean} */
const mayBreak = ({ text: before }, { text: after }) =>
  !CLOSES.test(after) &&
  !OPENS.test(before) &&
  (before === ' ' || WIDE.test(before) || WIDE.test(after));

/** @type {(letters: { width: number }[]) => number} */
const widthOf = (letters) => letters.reduce((sum, { width }) => sum + width, 0);

/** @type {(runs: Run[], measure: Measure) => Letter[]} */
const lettersOf = (runs, measure) =>
  runs.flatMap((run) =>
    run.place
      ? { text: '', run, width: PLACES[run.place].width }
      : [...run.text].map((text) => ({
          text,
          run,
          width: text === '\n' ? 0 : measure(text) * run.style.size,
        })),
  );

/** @type {(letters: Letter[], room: number) => Letter[][]} */
function breakLines(letters, room) {
  const lines = [];
  let [start, chance, used] = [0, 0, 0];
  for (const [at, letter] of letters.entries()) {
    const before = letters[at - 1];
    if (before && mayBreak(before, letter)) chance = at;
    if (used + letter.width > room + 0.01 && at > start && letter.text !== ' ') {
      const end = chance > start ? chance : at;
      lines.push(letters.slice(start, end));
      [start, used] = [end, widthOf(letters.slice(end, at))];
    }
    used += letter.width;
    if (letter.text !== '\n') continue;
    lines.push(letters.slice(start, at));
    [start, used] = [at + 1, 0];
  }
  return start < letters.length ? [...lines, letters.slice(start)] : lines;
}

/** @type {(paragraph: import('./blocks').Paragraph, measure: Measure) => number} */
export const unbrokenWidth = ({ runs, indent }, measure) =>
  indent + widthOf(lettersOf(runs, measure));

/** @type {(paragraph: import('./blocks').Paragraph, room: number, measure: Measure) => Strip[]} */
export function linesOf({ runs, align, indent, marker, isHeading }, room, measure) {
  const style = runs[0]?.style ?? { size: 0 };
  return breakLines(lettersOf(runs, measure), room - indent).map((line, number) => {
    const size = Math.max(...line.map(({ run }) => run.style.size), line.length ? 0 : style.size);
    const heights = line.map(({ run }) => (run.place ? PLACES[run.place].height : 0));
    const height = Math.max(size * LEADING, ...heights);
    // A text's box ends at its baseline.
    const baseline = height - size * 0.5;
    let left = indent + Math.max(0, room - indent - widthOf(line)) * align;
    /** @type {Item[]} */
    const items = [];
    if (marker && number === 0) {
      const width = widthOf(lettersOf([{ text: marker, style }], measure));
      const box = { left: indent - width - 5, top: baseline - size, width, height: size };
      items.push({ ...box, text: marker, style: { size } });
    }
    for (const [at, { text, run, width }] of line.entries()) {
      const last = items.at(-1);
      if (last && line[at - 1]?.run === run) {
        Object.assign(last, { text: last.text + text, width: last.width + width });
      } else {
        const own = run.place ? PLACES[run.place].height : run.style.size;
        const top = (run.place ? height : baseline) - own;
        items.push({ ...run, text, left, top, width, height: own });
      }
      left += width;
    }
    return { height, items, staysWithNext: isHeading };
  });
}

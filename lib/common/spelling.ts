import { pinyin } from 'pinyin-pro';

/**
 * How a Chinese name is typed without an input method: in full and by initials, so 请假 gives
 * `qingjia` and `qj`. The dictionary is large, so the browser loads this on demand.
 */
export function spellingsOf(text: string, { isPerson = false } = {}): [string, string] {
  const syllables = pinyin(text, {
    type: 'array',
    toneType: 'none',
    v: true,
    nonZh: 'consecutive',
    // As a family name, 单 is Shan and 曾 is Zeng.
    surname: isPerson ? 'head' : 'off',
  }).flatMap((piece) => piece.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []);
  return [syllables.join(''), syllables.map((syllable) => [...syllable][0]).join('')];
}

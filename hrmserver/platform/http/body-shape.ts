/** A parsed value takes up to fifty times the room of its text, so a body's size alone is no limit. */
import { tooLarge } from '../refusal';

const MOST_LEVELS = 50;
const MOST_VALUES = 100_000;

const code = (character: string): number => character.charCodeAt(0);
const [QUOTE, BACKSLASH, COMMA, AMPERSAND] = [code('"'), code('\\'), code(','), code('&')];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'[]{}'].map(code);

function refuseValues(): never {
  throw tooLarge({
    zh: `请求内容不能超过 ${MOST_VALUES} 个值`,
    en: `The request cannot hold more than ${MOST_VALUES} values`,
  });
}

function refuseLevels(): never {
  throw tooLarge({
    zh: `请求内容的嵌套不能超过 ${MOST_LEVELS} 层`,
    en: `The request cannot be nested more than ${MOST_LEVELS} levels deep`,
  });
}

/** Counts before anything is built. Whether it is JSON at all is for the parser to say. */
export function checkJsonShape(bytes: Uint8Array): void {
  let [levels, values, isText] = [0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) isText = !isText;
    else if (isText) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) levels--;
    else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++levels > MOST_LEVELS) refuseLevels();
      if (++values > MOST_VALUES) refuseValues();
    }
  }
}

export function checkFormShape(bytes: Uint8Array): void {
  let values = 1;
  for (let at = bytes.indexOf(AMPERSAND); at >= 0; at = bytes.indexOf(AMPERSAND, at + 1))
    if (++values > MOST_VALUES) refuseValues();
}

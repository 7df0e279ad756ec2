import type { Text } from '@/lib/common/locale';
import { Fraction, greater, HUNDRED, lesser, ONE, ZERO } from './fraction';

// comparison = sum [ ("<" | "<=" | ">" | ">=" | "=" | "<>") sum ]
// sum        = product { ("+" | "-") product }
// product    = signed { ("*" | "/") signed }
// signed     = [ "-" | "+" ] atom [ "%" ]
// atom       = number | name | function "(" comparison { "," comparison } ")" | "(" comparison ")"

const DEEPEST = 20;

export class FormulaError extends Error {
  constructor(readonly text: Text) {
    super(text.en);
  }
}

type Lookup = (key: string) => Fraction;
type Term = (valueOf: Lookup) => Fraction;

export interface Formula {
  evaluate: Term;
  /** The keys of what it names, each once. */
  keys: string[];
  /** Tidied, with these names for the keys. */
  word: (nameOf: (key: string) => string) => string;
}

interface Token {
  kind: 'number' | 'name' | 'word' | 'sign';
  text: string;
  key?: string;
}

const TOKEN =
  /\s*(?:(?<number>\d+(?:\.\d+)?|\.\d+)|\[(?<name>[^[\]]*)\]|(?<word>\p{L}[\p{L}\p{N}_]*)|(?<sign><=|>=|<>|[-+*/%(),<>=]))/uy;

/** What a Chinese keyboard or a word processor gives for our signs. */
const LIKE: Record<string, string> = {
  ...{ '×': '*', '÷': '/', '−': '-', '–': '-', '。': '.', '【': '[', '】': ']' },
  ...{ '≤': '<=', '≥': '>=', '≠': '<>' },
};

function tokensOf(typed: string): Token[] {
  const text = typed
    .normalize('NFKC')
    .replace(/[×÷−–。【】≤≥≠]/g, (sign) => LIKE[sign] ?? sign)
    .replace(/^\s*=/, '')
    .trimEnd();
  const tokens: Token[] = [];
  for (let at = 0; at < text.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const groups: Record<string, string | undefined> = TOKEN.exec(text)?.groups ?? {};
    const [kind, found = ''] = Object.entries(groups).find(([, one]) => one !== undefined) ?? [];
    if (!kind) throw unexpected(text.slice(at).trim().slice(0, 10));
    tokens.push({ kind: kind as Token['kind'], text: found });
  }
  return tokens;
}

function unexpected(text: string | undefined): FormulaError {
  return new FormulaError(
    text === undefined
      ? { zh: '公式不完整', en: 'The formula is not complete' }
      : { zh: `“${text}”不应出现在这里`, en: `“${text}” does not belong there` },
  );
}

const truth = (isTrue: boolean): Fraction => (isTrue ? ONE : ZERO);

function divide(a: Fraction, b: Fraction): Fraction {
  if (b.isZero) throw new FormulaError({ zh: '除数为 0', en: 'It divides by zero' });
  return a.over(b);
}

function round(value: Fraction, places: Fraction): Fraction {
  const count = [0, 1, 2, 3, 4].find((one) => places.minus(Fraction.of(one)).isZero);
  if (count !== undefined) return value.rounded(10n ** BigInt(count));
  throw new FormulaError({ zh: 'round 的位数应为 0 至 4', en: 'round takes 0 to 4 places' });
}

type Operators = Map<string, (a: Fraction, b: Fraction) => Fraction>;

const COMPARISONS: Operators = new Map([
  ['<', (a, b) => truth(b.exceeds(a))],
  ['<=', (a, b) => truth(!a.exceeds(b))],
  ['>', (a, b) => truth(a.exceeds(b))],
  ['>=', (a, b) => truth(!b.exceeds(a))],
  ['=', (a, b) => truth(a.minus(b).isZero)],
  ['<>', (a, b) => truth(!a.minus(b).isZero)],
]);
const SUMS: Operators = new Map([
  ['+', (a, b) => a.plus(b)],
  ['-', (a, b) => a.minus(b)],
]);
const PRODUCTS: Operators = new Map([
  ['*', (a, b) => a.times(b)],
  ['/', divide],
]);

type Argument = () => Fraction;
const zero: Argument = () => ZERO;
const valuesOf = (all: Argument[]): Fraction[] => all.map((one) => one());

/** Arguments are worked out only when they are needed, so `if` can guard a division. */
const FUNCTIONS = new Map<string, [least: number, most: number, (all: Argument[]) => Fraction]>([
  ['if', [3, 3, ([test = zero, yes = zero, no = zero]) => (test().isZero ? no() : yes())]],
  ['and', [2, 10, (all) => truth(all.every((one) => !one().isZero))]],
  ['or', [2, 10, (all) => truth(all.some((one) => !one().isZero))]],
  ['min', [2, 10, (all) => valuesOf(all).reduce(lesser)]],
  ['max', [2, 10, (all) => valuesOf(all).reduce(greater)]],
  ['round', [1, 2, ([value = zero, places = zero]) => round(value(), places())]],
  ['floor', [1, 1, ([value = zero]) => value().floor()]],
  ['ceil', [1, 1, ([value = zero]) => ZERO.minus(ZERO.minus(value()).floor())]],
]);

class Parser {
  #at = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly keyOf: (name: string) => string | undefined,
  ) {}

  whole(): Term {
    const term = this.#comparison(0);
    if (this.#at < this.tokens.length) throw unexpected(this.tokens[this.#at]?.text);
    return term;
  }

  #sign(): string {
    const token = this.tokens[this.#at];
    return token?.kind === 'sign' ? token.text : '';
  }

  #takes(sign: string): boolean {
    const isThere = this.#sign() === sign;
    if (isThere) this.#at++;
    return isThere;
  }

  #chain(operators: Operators, operand: () => Term, most = Infinity): Term {
    let term = operand();
    for (let count = 0; count < most; count++) {
      const apply = operators.get(this.#sign());
      if (!apply) break;
      this.#at++;
      const [left, right] = [term, operand()];
      term = (valueOf) => apply(left(valueOf), right(valueOf));
    }
    return term;
  }

  #comparison(depth: number): Term {
    if (depth > DEEPEST)
      throw new FormulaError({
        zh: `括号最多嵌套 ${DEEPEST} 层`,
        en: `Brackets can be nested ${DEEPEST} deep at most`,
      });
    const product = (): Term => this.#chain(PRODUCTS, () => this.#signed(depth));
    return this.#chain(COMPARISONS, () => this.#chain(SUMS, product), 1);
  }

  #signed(depth: number): Term {
    const isNegative = !this.#takes('+') && this.#takes('-');
    const atom = this.#atom(depth);
    const size: Term = this.#takes('%') ? (valueOf) => atom(valueOf).over(HUNDRED) : atom;
    return isNegative ? (valueOf) => ZERO.minus(size(valueOf)) : size;
  }

  #closed<Result>(result: Result): Result {
    if (this.#takes(')')) return result;
    if (this.#at < this.tokens.length) throw unexpected(this.tokens[this.#at]?.text);
    throw new FormulaError({ zh: '缺少右括号', en: 'A closing bracket is missing' });
  }

  #atom(depth: number): Term {
    if (this.#takes('(')) return this.#closed(this.#comparison(depth + 1));
    const token = this.tokens[this.#at++];
    if (!token || token.kind === 'sign') throw unexpected(token?.text);
    if (token.kind === 'number') {
      if (/^0\d/.test(token.text))
        throw new FormulaError({
          zh: '数字不能以 0 开头，也不要写千位分隔符',
          en: 'Write numbers without a leading 0 or commas between thousands',
        });
      const value = Fraction.of(token.text);
      return () => value;
    }
    if (token.kind === 'word' && this.#takes('(')) return this.#call(token.text, depth + 1);
    const key = (token.key = this.keyOf(token.text));
    if (key !== undefined) return (valueOf) => valueOf(key);
    throw new FormulaError({
      zh: `没有名为“${token.text}”的项目或变量`,
      en: `No item or variable is called “${token.text}”`,
    });
  }

  #call(name: string, depth: number): Term {
    const known = FUNCTIONS.get(name.toLowerCase());
    const names = [...FUNCTIONS.keys()].join(', ');
    if (!known)
      throw new FormulaError({
        zh: `没有函数“${name}”，可用：${names}`,
        en: `There is no function “${name}”; there are ${names}`,
      });
    const terms = [this.#comparison(depth)];
    while (this.#takes(',')) terms.push(this.#comparison(depth));
    const [least, most, apply] = this.#closed(known);
    const wanted = least === most ? least : `${least}–${most}`;
    if (terms.length < least || terms.length > most)
      throw new FormulaError({
        zh: `${name} 需要 ${wanted} 个参数`,
        en: `${name} takes ${wanted} values, not ${terms.length}`,
      });
    return (valueOf) => apply(terms.map((term) => () => term(valueOf)));
  }
}

function wordOf(tokens: Token[], nameOf: (key: string) => string): string {
  const words = tokens.map(({ kind, text, key }, at) => {
    if (key !== undefined) return `[${nameOf(key)}]`;
    if (kind !== 'sign' || '()%'.includes(text)) return text.toLowerCase();
    if (text === ',') return ', ';
    const before = tokens[at - 1];
    const isLeading = !before || (before.kind === 'sign' && !')%'.includes(before.text));
    return isLeading ? text : ` ${text.replace('*', '×').replace('/', '÷')} `;
  });
  return words.join('');
}

/** Nothing is ever run as code, and with no loop in the grammar, its length bounds its work. */
export function parseFormula(text: string, keyOf: (name: string) => string | undefined): Formula {
  const tokens = tokensOf(text);
  return {
    evaluate: new Parser(tokens, keyOf).whole(),
    keys: [...new Set(tokens.flatMap(({ key }) => key ?? []))],
    word: (nameOf) => wordOf(tokens, nameOf),
  };
}

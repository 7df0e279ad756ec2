const DIGITS = '零壹贰叁肆伍陆柒捌玖';
const PLACES = ['', '拾', '佰', '仟'];
const GROUPS = ['', '万', '亿'];

const digitOf = (digit: string): string => DIGITS.charAt(Number(digit));

function wholeInCapitals(whole: string): string {
  const written = [...whole].map((digit, at) => {
    const power = whole.length - 1 - at;
    const own = digit === '0' ? '零' : digitOf(digit) + PLACES[power % 4];
    const endsGroup = power % 4 === 0 && /[1-9]/.test(whole.slice(Math.max(0, at - 3), at + 1));
    return endsGroup ? own + GROUPS[power / 4] : own;
  });
  return written
    .join('')
    .replace(/零+([万亿])/g, '$1零')
    .replace(/零+/g, '零')
    .replace(/零$/, '');
}

/**
 * An amount of two places, below a trillion, as the People's Bank's rules for bills have it. Of the
 * forms that they allow, it takes the one with no 零 before 角 and no 整 after it.
 */
export function inCapitals(amount: string): string {
  const [whole = '', [jiao = '0', fen = '0'] = ''] = amount.split('.');
  const yuan = wholeInCapitals(whole);
  if (jiao === '0' && fen === '0') return `${yuan || '零'}元整`;
  const tenths = jiao === '0' ? yuan && '零' : `${digitOf(jiao)}角`;
  return `${yuan && `${yuan}元`}${tenths}${fen === '0' ? '' : `${digitOf(fen)}分`}`;
}

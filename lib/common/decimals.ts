const PLACES = 4;
const ONE = 10_000n;

/** A decimal of up to four places as a whole number of ten-thousandths, so that none is rounded. */
export function scaled(decimal: string): bigint {
  const point = decimal.indexOf('.');
  if (point < 0) return BigInt(decimal) * ONE;
  return BigInt(decimal.slice(0, point) + decimal.slice(point + 1).padEnd(PLACES, '0'));
}

/** With at least `places` decimal places, and more only where they are not zero. */
export function decimalOf(value: bigint, places = 0): string {
  const digits = (value < 0n ? -value : value).toString().padStart(PLACES + 1, '0');
  const point = digits.length - PLACES;
  let end = digits.length;
  while (end > point + places && digits[end - 1] === '0') end--;
  const fraction = digits.slice(point, end);
  return `${value < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}

/** As people type it: in full-width forms, with a yuan sign, or with commas between thousands. */
export function readDecimal(typed: string, places = PLACES): bigint | undefined {
  const text = typed
    .normalize('NFKC')
    .replace('。', '.')
    .replace(/^\s*¥?\s*|\s*元?\s*$/g, '');
  const found = /^(-?)(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.(\d*?)0*)?$/.exec(text);
  const [, sign = '', whole = '', fraction = ''] = found ?? [];
  return found && fraction.length <= places
    ? scaled(`${sign}${whole.replaceAll(',', '')}.${fraction}`)
    : undefined;
}

export function withThousands(decimal: string): string {
  return decimal.replace(/(?<!\.\d*)\d(?=(?:\d{3})+(?!\d))/g, '$&,');
}

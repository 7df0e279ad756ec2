const PLACES = 4;

/** A decimal of up to four places as a whole number of ten-thousandths, so that none is rounded. */
export function scaled(decimal: string): bigint {
  const [whole = '', fraction = ''] = decimal.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

/** With at least `places` decimal places, and more only where they are not zero. */
export function decimalOf(value: bigint, places = 0): string {
  const digits = (value < 0n ? -value : value).toString().padStart(PLACES + 1, '0');
  const fraction = digits.slice(-PLACES).replace(/0+$/, '').padEnd(places, '0');
  return `${value < 0n ? '-' : ''}${digits.slice(0, -PLACES)}${fraction && `.${fraction}`}`;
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
  return decimal.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

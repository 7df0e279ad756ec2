/** The next in a series such as `HT-0099`. It keeps the prefix and the leading zeros. */
export const numberAfter = (number: string): string =>
  number.replace(/\d+$/, (digits) => String(BigInt(digits) + 1n).padStart(digits.length, '0'));

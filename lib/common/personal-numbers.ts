const ID_WEIGHTS = [7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2];
const ID_CHECK_CHARACTERS = '10X98765432';

/** As it is stored: full-width characters made plain, no spaces or hyphens, a capital X. */
export function plainNumber(text: string): string {
  return text.normalize('NFKC').replace(/[\s-]/g, '').toUpperCase();
}

/** The last character of a resident ID that begins with these 17 digits (GB 11643-1999). */
export function idCheckCharacter(digits: string): string {
  const sum = ID_WEIGHTS.reduce((total, weight, at) => total + weight * Number(digits[at]), 0);
  return ID_CHECK_CHARACTERS.charAt(sum % 11);
}

/** What a resident ID says, or nothing if it is not one. Regions change, so any is accepted. */
export function readResidentId(id: string): { birthDate: string; isMale: boolean } | undefined {
  if (!/^[1-9]\d{16}[\dX]$/.test(id) || idCheckCharacter(id) !== id[17]) return undefined;
  const birthDate = `${id.slice(6, 10)}-${id.slice(10, 12)}-${id.slice(12, 14)}`;
  const isRealDay = birthDate >= '1800' && new Date(birthDate).toJSON()?.startsWith(birthDate);
  return isRealDay ? { birthDate, isMale: Number(id[16]) % 2 === 1 } : undefined;
}

/** A mainland mobile as 11 digits, or a foreign one with its `+`; nothing if it is neither. */
export function readMobile(text: string): string | undefined {
  const plain = plainNumber(text).replace(/[()]/g, '');
  const mainland = /^(?:\+86|0086|86)?(1[3-9]\d{9})$/.exec(plain)?.[1];
  return mainland ?? (/^\+(?!86)[1-9]\d{6,14}$/.test(plain) ? plain : undefined);
}

/** Most cards pass this check. Company accounts and passbooks need not, so it only warns. */
export function passesLuhn(digits: string): boolean {
  const sum = [...digits].reverse().reduce((total, digit, at) => {
    const value = Number(digit) * (at % 2 === 1 ? 2 : 1);
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return sum % 10 === 0;
}

/** Leaves the last four characters of a long number, and the last two of a short one. */
export function maskNumber(number: string): string {
  const shown = number.length > 10 ? 4 : 2;
  return number.slice(-shown).padStart(number.length, '*');
}

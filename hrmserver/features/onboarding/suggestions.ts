import { spellingsOf } from '@/lib/common/spelling';

/** 张喆 gives `zhang.zhe`, and Ann Lee `ann.lee`. */
export function loginNameOf(name: string): string {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '');
  const [whole] = spellingsOf(plain, { isPerson: true });
  // A four-character name is taken to have a family name of two, as 欧阳 is.
  const familyLength = /^\p{Script=Han}{4}$/u.test(plain) ? 2 : 1;
  const first = /^\p{Script=Han}+$/u.test(plain)
    ? plain.slice(0, familyLength)
    : plain.split(/[\s·]/)[0];
  const [family] = spellingsOf(first ?? '', { isPerson: true });
  const parts = whole.startsWith(family) ? [family, whole.slice(family.length)] : [whole];
  return parts
    .map((part) => part.replace(/[^a-z\d]/g, ''))
    .filter(Boolean)
    .join('.')
    .slice(0, 30);
}

export function freeLoginName(wanted: string, taken: string[]): string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  let number = 1;
  while (used.has(number === 1 ? wanted : `${wanted}${number}`)) number++;
  return number === 1 ? wanted : `${wanted}${number}`;
}

import type { Locale } from '@/lib/common/locale';

const DIGITS = '一二三四五六七八九十';
const MONTHS = '正二三四五六七八九十冬腊';

function dayName(day: number): string {
  if (day === 20 || day === 30) return `${DIGITS[day / 10 - 1]}十`;
  return `${'初十廿'[Math.floor((day - 1) / 10)]}${DIGITS[(day - 1) % 10]}`;
}

export function lunarName(part: 'lunarMonth' | 'lunarDay', number: number, locale: Locale): string {
  if (locale === 'en') return `${part === 'lunarMonth' ? 'month' : ' day'} ${number}`;
  return part === 'lunarMonth' ? `${MONTHS[number - 1]}月` : dayName(number);
}

import type { Locale } from '@/lib/common/locale';

/** A name that a company can edit has a Chinese form, and an English one that may be left empty. */
export function nameIn(locale: Locale, chinese: string, english: string): string {
  return (locale === 'en' && english) || chinese;
}

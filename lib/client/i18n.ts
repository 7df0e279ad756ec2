import type { Locale } from '@/lib/common/locale';

/** Text, or a function of the values that go into it. */
type Message = string | ((...values: never[]) => string);

export type Messages<Table> = Record<Locale, Table>;

/** The Chinese table fixes the keys and their parameters, so a missing translation won't compile. */
export function defineMessages<Table extends Record<string, Message>>(tables: {
  zh: Table;
  en: NoInfer<Widened<Table>>;
}): Messages<Widened<Table>> {
  return tables as Messages<Widened<Table>>;
}

type Widened<Table> = { [Key in keyof Table]: Table[Key] extends string ? string : Table[Key] };

export const LOCALE_COOKIE = 'HRM-LOCALE';

export const LANGUAGE_TAGS: Record<Locale, string> = { zh: 'zh-CN', en: 'en' };

/** The language on screen, for code that runs outside React. */
export function currentLocale(): Locale {
  return document.documentElement.lang === LANGUAGE_TAGS.en ? 'en' : 'zh';
}

export function storeLocale(locale: Locale): void {
  const year = 365 * 24 * 60 * 60;
  document.cookie = `${LOCALE_COOKIE}=${locale}; path=/; max-age=${year}; samesite=lax`;
  document.documentElement.lang = LANGUAGE_TAGS[locale];
}

/** "1 message", "2 messages": for English tables. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export const LOCALES = ['zh', 'en'] as const;
export type Locale = (typeof LOCALES)[number];

/** One message in both languages. */
export type Text = Record<Locale, string>;

/** Picks the first of our languages that an Accept-Language header lists; Chinese by default. */
export function localeOf(acceptLanguage: string | null | undefined): Locale {
  const tags = (acceptLanguage ?? '').toLowerCase().split(',');
  const languages = tags.map((tag) => tag.trim().split(/[-;_]/)[0]);
  return languages.find((language) => language === 'zh' || language === 'en') ?? 'zh';
}

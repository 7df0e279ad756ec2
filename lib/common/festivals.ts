import type { Text } from './locale';

/** A festival greeting names its festival by the Chinese name. */
export const FESTIVALS = {
  newYear: { zh: '元旦', en: 'New Year' },
  springFestival: { zh: '春节', en: 'Spring Festival' },
  lantern: { zh: '元宵节', en: 'Lantern Festival' },
  qingming: { zh: '清明节', en: 'Qingming' },
  labourDay: { zh: '劳动节', en: 'Labour Day' },
  dragonBoat: { zh: '端午节', en: 'Dragon Boat' },
  midAutumn: { zh: '中秋节', en: 'Mid-Autumn' },
  nationalDay: { zh: '国庆节', en: 'National Day' },
  qixi: { zh: '七夕节', en: 'Qixi' },
  valentine: { zh: '情人节', en: "Valentine's Day" },
  christmas: { zh: '圣诞节', en: 'Christmas' },
  thanksgiving: { zh: '感恩节', en: 'Thanksgiving' },
} satisfies Record<string, Text>;

export type Festival = keyof typeof FESTIVALS;

export const FESTIVAL_KEYS = Object.keys(FESTIVALS) as Festival[];

/** By its key or its name in either language, with or without the closing 节. */
export function festivalCalled(name: string): Festival | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/节$/, '');
  return FESTIVAL_KEYS.find((key) =>
    [key, FESTIVALS[key].zh, FESTIVALS[key].en].map(bare).includes(bare(name)),
  );
}

import { defineMessages } from '@/lib/client/i18n';

export const homeMessages = defineMessages({
  zh: {
    morning: (name: string) => `上午好，${name}`,
    afternoon: (name: string) => `下午好，${name}`,
    evening: (name: string) => `晚上好，${name}`,
  },
  en: {
    morning: (name) => `Good morning, ${name}`,
    afternoon: (name) => `Good afternoon, ${name}`,
    evening: (name) => `Good evening, ${name}`,
  },
});

import { defineMessages, plural } from '@/lib/client/i18n';

export const calendarMessages = defineMessages({
  zh: {
    title: '祝福日历',
    summary: (days: number, count: number) => `未来 ${days} 天，共 ${count} 条祝福`,
    today: '今天',
    birthday: '生日',
    festival: '节日',
    marriage: '新婚',
    birth: '添宝宝',
    more: (count: number) => `等 ${count} 人`,
    moreGreetings: (count: number) => `另有 ${count} 条`,
    noGreeting: (festival: string) => `${festival}（未设祝福）`,
    goesTo: (time: string, groups: string[]) => `${time} 发往 ${groups.join('、')}`,
  },
  en: {
    title: 'Greeting calendar',
    summary: (days, count) => `${plural(count, 'greeting')} in the next ${days} days`,
    today: 'Today',
    birthday: 'Birthday',
    festival: 'Festival',
    marriage: 'Marriage',
    birth: 'New baby',
    more: (count) => ` (${count} in all)`,
    moreGreetings: (count) => `${count} more`,
    noGreeting: (festival) => `${festival} (no greeting)`,
    goesTo: (time, groups) => `At ${time} to ${groups.join(', ')}`,
  },
});

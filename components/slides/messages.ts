import { recordMessages } from '@/components/ui/on-off';
import { defineMessages } from '@/lib/client/i18n';

export const slideMessages = defineMessages({
  zh: {
    ...recordMessages.zh,
    title: '轮播消息',
    search: '搜索标题',
    heading: '标题',
    text: '内容',
    link: '链接',
    picture: '图片',
    startDate: '开始日期',
    endDate: '结束日期',
    dates: '展示日期',
    notToday: '不在展示期',
    more: '了解详情',
    empty: '还没有轮播消息',
    emptyDetail: '它们会在首页轮流展示。',
  },
  en: {
    ...recordMessages.en,
    title: 'Slideshow',
    search: 'Search titles',
    heading: 'Title',
    text: 'Text',
    link: 'Link',
    picture: 'Picture',
    startDate: 'First day',
    endDate: 'Last day',
    dates: 'On show',
    notToday: 'Not today',
    more: 'Read more',
    empty: 'No slides yet',
    emptyDetail: 'They take turns on the home page.',
  },
});

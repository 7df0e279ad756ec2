import { defineMessages } from '@/lib/client/i18n';

export const editingMessages = defineMessages({
  zh: {
    title: '通知公告',
    search: '搜索标题',
    heading: '标题',
    kind: '类型',
    link: '链接',
    text: '正文',
    status: '状态',
    shown: '显示中',
    hidden: '已撤下',
    created: '发布时间',
    empty: '还没有公告',
    emptyDetail: '公告会在顶栏轮流显示。',
  },
  en: {
    title: 'Notices',
    search: 'Search titles',
    heading: 'Title',
    kind: 'Kind',
    link: 'Link',
    text: 'Text',
    status: 'Status',
    shown: 'On show',
    hidden: 'Taken down',
    created: 'Posted',
    empty: 'No notices yet',
    emptyDetail: 'They take turns in the top bar.',
  },
});

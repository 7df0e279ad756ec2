import { defineMessages } from '@/lib/client/i18n';

export const noticeMessages = defineMessages({
  zh: { notices: '公告', all: '全部公告', text: '公告正文' },
  en: { notices: 'Notices', all: 'All notices', text: 'Text of the notice' },
});

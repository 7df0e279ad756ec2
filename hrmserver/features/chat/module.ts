import { editedPage } from '@/hrmserver/platform/menus/edited-page';
import type { Module } from '@/hrmserver/platform/module';
import { LIST_CHAT_MESSAGES, RETRY_CHAT_MESSAGES } from '@/lib/contract/chat';
import { startChatDemo } from './demo';
import { groupRoutes, testAction } from './group-routes';
import { logRoutes } from './log-routes';
import { robotChannel } from './robot-channel';
import { groupActions } from './save-group';
import { queueWorkNotices, workNoticeChannel } from './work-notices';

export const chatModule: Module = {
  routes: [...groupRoutes, ...logRoutes],
  channels: [robotChannel, workNoticeChannel],
  hooks: { workNotice: queueWorkNotices },
  menus: [
    {
      ...editedPage('welfare:group', {
        parent: 'welfare',
        path: 'noticeGroup',
        title: { zh: '通知群', en: 'Chat groups' },
        sort: 60,
        roles: ['hr'],
      }),
      icon: 'message',
    },
    {
      key: 'welfare.chatLog',
      parent: 'welfare',
      title: { zh: '群消息记录', en: 'Chat log' },
      path: '/dingMsgRecord',
      component: 'dingMsgRecord',
      icon: 'log',
      sort: 70,
      permission: LIST_CHAT_MESSAGES,
      roles: ['hr'],
      buttons: [
        { permission: RETRY_CHAT_MESSAGES, title: { zh: '重新发送', en: 'Retry' }, roles: ['hr'] },
      ],
    },
  ],
  auditActions: [...Object.values(groupActions), testAction],
  demo: startChatDemo,
};

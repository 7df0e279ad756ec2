import dynamic from 'next/dynamic';
import type { Screen } from '@/components/ui/screen';
import { useUnreadBadge } from './queries';
import { DRAFT_PARAMETERS } from './writing/draft-parameters';

export const mailScreens: Screen[] = [
  {
    path: '/emailIndex',
    access: 'signedIn',
    title: { zh: '邮件', en: 'Mail' },
    redirect: (menuPaths) => menuPaths.find((path) => path.startsWith('/receive/')),
    component: dynamic(() => import('./reading/no-mailbox').then((module) => module.NoMailbox)),
  },
  {
    path: '/receive/{tableName}',
    component: dynamic(() => import('./reading/inbox').then((module) => module.Inbox)),
    useCount: useUnreadBadge,
  },
  {
    path: '/receive/{tableName}/deleted',
    access: 'signedIn',
    title: { zh: '已删除邮件', en: 'Deleted mail' },
    bundledOnly: true,
    component: dynamic(() => import('./reading/deleted-list').then((module) => module.DeletedList)),
  },
  {
    path: '/send/{emailId}',
    aliases: ['/send/{emailId}/write'],
    tabQuery: DRAFT_PARAMETERS,
    component: dynamic(() => import('./writing/compose').then((module) => module.Compose)),
  },
  {
    path: '/send/{emailId}/drafts',
    component: dynamic(() =>
      import('./writing/drafts/draft-list').then((module) => module.DraftList),
    ),
  },
  {
    path: '/send/{emailId}/templateSet',
    component: dynamic(() =>
      import('./writing/template-screen').then((module) => module.TemplateScreen),
    ),
  },
  {
    path: '/sendList/{emailId}',
    aliases: ['/send/{emailId}/hasSendEmailTmp'],
    component: dynamic(() => import('./writing/sent/sent-list').then((module) => module.SentList)),
  },
];

import type { Module } from '@/hrmserver/platform/module';
import { getExternalMail, listExternalMail } from '@/lib/contract/external-mail';
import { sentChanged } from '../mail/public';
import { addExternalMailDemo } from './demo';
import { MAIL_TEMPLATE, mayReadTemplate } from './policy';
import { externalMailRoutes } from './routes';
import { installTemplates } from './templates/built-in';
import { templateRoutes } from './templates/routes';
import { templateActions } from './templates/save-template';
import { generalVariables } from './variables';

export const externalMailModule: Module = {
  routes: [...externalMailRoutes, ...templateRoutes],
  menus: [
    {
      key: 'externalMail',
      title: { zh: '对外邮件', en: 'External mail' },
      path: 'externalMail',
      icon: 'external',
      sort: 110,
      roles: ['hr', 'recruiter'],
    },
    {
      key: 'externalMail.write',
      parent: 'externalMail',
      title: { zh: '写信', en: 'Write mail' },
      path: 'write',
      component: 'externalMail/write',
      icon: 'edit',
      sort: 10,
      roles: ['hr', 'recruiter'],
    },
    {
      key: 'externalMail.sent',
      parent: 'externalMail',
      title: { zh: '发送记录', en: 'Sent records' },
      path: 'sent',
      component: 'externalMail/sent',
      icon: 'send',
      sort: 20,
      roles: ['hr', 'recruiter'],
    },
    {
      key: 'externalMail.templates',
      parent: 'externalMail',
      title: { zh: '邮件模板', en: 'Mail templates' },
      path: 'templates',
      component: 'externalMail/templates',
      icon: 'template',
      sort: 30,
      permission: 'mail:template:list',
      buttons: [
        { permission: 'mail:template:edit', title: { zh: '新增、修改、删除', en: 'Edit' } },
      ],
    },
  ],
  live: [{ ...sentChanged, calls: [listExternalMail, getExternalMail] }],
  auditActions: Object.values(templateActions),
  hooks: { mailVariables: generalVariables, mayReadFileOf: { [MAIL_TEMPLATE]: mayReadTemplate } },
  install: installTemplates,
  demo: addExternalMailDemo,
};

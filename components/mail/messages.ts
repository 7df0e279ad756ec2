import { defineMessages } from '@/lib/client/i18n';

export const mailMessages = defineMessages({
  zh: {
    write: '写信',
    from: '发件人',
    to: '收件人',
    cc: '抄送',
    subject: '主题',
    noSubject: '（无主题）',
    noSender: '（未知发件人）',
    sendTime: '发送时间',
    attachments: '附件',
    mail: '邮件',
    body: '邮件正文',
    reply: '回复',
    forward: '转发',
  },
  en: {
    write: 'Write',
    from: 'From',
    to: 'To',
    cc: 'Cc',
    subject: 'Subject',
    noSubject: '(no subject)',
    noSender: '(unknown sender)',
    sendTime: 'Sent at',
    attachments: 'Attachments',
    mail: 'Message',
    body: 'Message text',
    reply: 'Reply',
    forward: 'Forward',
  },
});

import { defineMessages } from '@/lib/client/i18n';

export const systemSenderMessages = defineMessages({
  zh: {
    title: '系统发件邮箱',
    lead: '密码链接等系统邮件由这个账号发出。',
    none: '还没有系统发件邮箱：忘记密码的同事收不到邮件，需要管理员在账号管理中复制链接。',
    senderName: '发件人名称',
    senderAddr: '发件地址',
    testTo: '测试收件地址',
    testHint: '用上面的设置发一封测试邮件，不必先保存。',
    test: '发送测试邮件',
    remove: '移除',
    removeTitle: '移除系统发件邮箱？',
    removeDetail: '之后系统不再发出邮件，密码链接需要管理员复制转交。',
    removed: '删除成功',
  },
  en: {
    title: 'System sender',
    lead: 'Password links and other system mail are sent from this account.',
    none: 'There is no system sender yet. Someone who forgets their password gets no mail, and an administrator must copy a link for them under Accounts.',
    senderName: 'Sender name',
    senderAddr: "Sender's address",
    testTo: 'Send a test to',
    testHint: 'The test uses the settings above, saved or not.',
    test: 'Send a test mail',
    remove: 'Remove',
    removeTitle: 'Remove the system sender?',
    removeDetail: 'No system mail will be sent, and administrators will copy password links.',
    removed: 'Removed',
  },
});

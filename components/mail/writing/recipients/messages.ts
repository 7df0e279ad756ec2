import { defineMessages } from '@/lib/client/i18n';

export const recipientMessages = defineMessages({
  zh: {
    hint: '输入地址后按回车，多个地址用分号分隔',
    none: '请添加收件人！',
    unusable: '请检查是否有无用邮箱！',
    tooMany: (count: number) => `一封邮件最多发给 ${count} 人`,
    redNote: '红色的地址无法使用，请删除或双击修改。',
    removeRed: '全部删除',
    malformed: '不是有效的邮箱地址',
    marked: '已标记为无用邮箱',
    stillWorks: '该地址仍可用',
    clearTitle: (address: string) => `取消 ${address} 的无用标记？`,
    clearDetail: '之后可以照常向它发信。如果再被退回，它会重新标红。',
    clear: '取消标记',
    more: (count: number) => `另有 ${count} 个`,
  },
  en: {
    hint: 'Type an address and press Enter',
    none: 'Please add a recipient.',
    unusable: 'Please check for unusable addresses.',
    tooMany: (count) => `A mail can go to at most ${count} people`,
    redNote: "Addresses in red can't be used. Delete them, or double-click to correct.",
    removeRed: 'Delete them',
    malformed: 'Not a mail address',
    marked: 'Marked as unusable',
    stillWorks: 'It still works',
    clearTitle: (address) => `Clear the mark on ${address}?`,
    clearDetail: 'Mail can then be sent to it. If that bounces, it turns red again.',
    clear: 'Clear the mark',
    more: (count) => `and ${count} more`,
  },
});

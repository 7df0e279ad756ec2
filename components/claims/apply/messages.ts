import { defineMessages } from '@/lib/client/i18n';

export const applyMessages = defineMessages({
  zh: {
    dropInvoices: '上传发票或拍照，每张一项',
    addLine: '添加一项',
    noLines: '请至少添加一项费用',
    removeLine: (place: number) => `删除第 ${place} 项`,
    invoiceHint: '20 位或 8 位数字',
    over: (amount: string) => `超出标准 ${amount}，请说明原因`,
    setAgainst: '冲抵这些借款',
    expected: (amount: string) => `预计应付 ${amount}`,
    noAccount: '您的员工档案中还没有银行账号。可以先提交，付款前请联系人事补入。',
    advanceLead: '获批后由财务付款，之后用报销冲抵，余额还给财务。',
    alreadyOwed: (amount: string) => `您还有 ${amount} 借款未结清。`,
  },
  en: {
    dropInvoices: 'Upload or photograph invoices, one for each line',
    addLine: 'Add a line',
    noLines: 'Add at least one expense',
    removeLine: (place) => `Remove line ${place}`,
    invoiceHint: '20 or 8 digits',
    over: (amount) => `Over the limit of ${amount}; say why`,
    setAgainst: 'Set it against these advances',
    expected: (amount) => `${amount} to be paid, if approved in full`,
    noAccount:
      'Your staff record has no bank account. You can submit now, but ask HR to add one before it is paid.',
    advanceLead:
      'Finance pays it once it is approved. Set your claims against it afterwards, and repay what is left.',
    alreadyOwed: (amount) => `You still owe ${amount} in advances.`,
  },
});

import { defineMessages } from '@/lib/client/i18n';

export const slipMessages = defineMessages({
  zh: {
    title: '我的工资条',
    slip: '工资条',
    slipOf: (month: string) => `${month} 工资条`,
    month: '月份',
    kind: '类型',
    payDate: '发放日期',
    person: '员工',
    entity: '发薪主体',
    account: '收款账户',
    none: '还没有工资条',
    noneDetail: '工资发放并发布后，您会收到消息，并可在这里查看。',
    hint: '点开任意一行，可以看到它的依据和计算过程。',
    draft: '批次尚未锁定，数字还可能变化。',
    pdf: '下载 PDF',
  },
  en: {
    title: 'My payslips',
    slip: 'Payslip',
    slipOf: (month) => `Payslip for ${month}`,
    month: 'Month',
    kind: 'Kind',
    payDate: 'Paid on',
    person: 'Person',
    entity: 'Paid by',
    account: 'Into',
    none: 'No payslips yet',
    noneDetail:
      'Once your pay has been paid and published, you get a message and can read it here.',
    hint: 'Open any line to see its inputs and arithmetic.',
    draft: 'Its run is not locked yet, so the figures may change.',
    pdf: 'Download PDF',
  },
});

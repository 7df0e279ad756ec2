import { defineMessages } from '@/lib/client/i18n';

export const eventMessages = defineMessages({
  zh: {
    title: '婚育喜事',
    record: '登记',
    date: '喜事日期',
    greetDate: '祝福日期',
    greetDateHint: '留空则在当天；已过则在今天',
    state: '祝福',
    waiting: '待发送',
    greeted: '已发出',
    missed: '已错过',
    leftOut: '免祝福或不在职',
    noGreeting: '尚未设置祝福',
    empty: '还没有登记喜事',
    emptyDetail: '登记同事结婚或添了宝宝，祝福会在选定的日子发到群里。',
  },
  en: {
    title: 'Marriages and births',
    record: 'Record one',
    date: 'Date',
    greetDate: 'Greeted on',
    greetDateHint: 'If empty, on the day, or today if that has passed',
    state: 'Greeting',
    waiting: 'Waiting',
    greeted: 'Sent out',
    missed: 'Missed',
    leftOut: 'Opted out or not on staff',
    noGreeting: 'No greeting is set up',
    empty: 'Nothing recorded yet',
    emptyDetail:
      "Record a colleague's marriage or new baby, and its greeting goes out on the day that you choose.",
  },
});

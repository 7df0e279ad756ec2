import { sampleChart, samplePdf } from '@/hrmserver/demo/sample-files';

export interface Letter {
  /** A colleague's login name, or `Name <address>`. */
  from: string;
  /** Mailbox keys. */
  to: string[];
  daysAgo: number;
  subject: string;
  html: string;
  /** Colleagues' login names. */
  cc?: string[];
  /** One with a `cid` is shown in the text. */
  files?: { filename: string; content: string | Buffer; cid?: string }[];
  /** It answers the letter before it. */
  follows?: true;
  isDeleted?: true;
  answer?: { by: string; html: string };
}

/** Words the day that lies this many days from today. */
type Day = (offset: number) => string;

const EVERY_DEMO_ACCOUNT = ['admin', 'hr', 'recruiter', 'finance', 'payroll', 'manager', 'staff'];

function text(...paragraphs: string[]): string {
  return paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join('');
}

function table(heading: string[], ...rows: string[][]): string {
  const style = 'border:1px solid #d0d5dd;padding:6px 14px;text-align:left';
  const row = (cells: string[], tag: string): string =>
    `<tr>${cells.map((cell) => `<${tag} style="${style}">${cell}</${tag}>`).join('')}</tr>`;
  const body = rows.map((cells) => row(cells, 'td')).join('');
  return `<table style="border-collapse:collapse">${row(heading, 'th')}${body}</table>`;
}

/** With the mark that tells Excel it is UTF-8. */
function csv(filename: string, ...lines: string[]): NonNullable<Letter['files']> {
  return [{ filename, content: `\uFEFF${lines.join('\r\n')}\r\n` }];
}

export function demoLetters(day: Day): Letter[] {
  return [
    ...toPersonnel(day),
    ...insurance(day),
    ...circulars(day),
    ...routineRequests(day),
    ...applications(day),
    ...personal(day),
  ];
}

function toPersonnel(day: Day): Letter[] {
  const to = ['personnel'];
  return [
    {
      from: '安康示例体检中心 <booking@ankang.example>',
      to,
      daysAgo: 0,
      subject: '年度员工体检排期，请确认',
      html:
        text('林经理，您好：', '贵公司本年度员工体检的排期如下，请确认各批次的人数。') +
        table(
          ['批次', '日期', '部门', '人数'],
          ['第一批', day(10), '研发中心', '22'],
          ['第二批', day(11), '市场销售部、客户成功部', '15'],
          ['第三批', day(12), '其他部门', '21'],
        ) +
        text('体检当天请空腹，并携带身份证。套餐明细见附件。', '安康示例体检中心 团检部'),
      files: csv('体检套餐明细.csv', '套餐,项目数,单价', '基础,18,480.00', '进阶,26,860.00'),
    },
    {
      from: 'staff',
      to,
      daysAgo: 0,
      subject: '申请开具在职证明',
      html: text(`您好，我在办理签证，需要一份中英文在职证明，最好能在${day(5)}前拿到。`, '谢谢！'),
    },
    {
      from: 'manager',
      to,
      daysAgo: 0,
      subject: '研发中心下季度招聘需求',
      html: text('立春，下季度计划增加 4 人，岗位和期望到岗时间见附件，麻烦排一下招聘计划。'),
      files: csv(
        '招聘需求.csv',
        '岗位,人数,到岗',
        `后端工程师,3,${day(45)}`,
        `测试工程师,1,${day(60)}`,
      ),
    },
    {
      from: 'Alex Sample <alex@northwind-training.example>',
      to,
      daysAgo: 1,
      subject: 'Proposal: two-day workshop for first-time managers',
      html: text(
        'Dear Ms Lin,',
        'Thank you for the call. We can run the workshop at your office for up to 16 people, in English or Mandarin. Day one covers feedback and day two covers planning.',
        'Kind regards,<br>Alex Sample',
      ),
    },
    {
      from: 'finance',
      to,
      daysAgo: 1,
      subject: '本月考勤汇总请尽快提交',
      html: text(`为按时发薪，请在${day(2)}下班前提交本月的考勤和请假汇总。`),
    },
    {
      from: 'wu.qingsong',
      to,
      daysAgo: 3,
      subject: '新员工的工位和电脑已备好',
      html: text(`${day(6)}入职的两位同事，工位在 3 层 B 区，电脑和门禁卡可以到前台领取。`),
      answer: { by: 'hr', html: text('收到，多谢！') },
    },
    {
      from: 'shen.xinghe',
      to,
      daysAgo: 5,
      subject: '全员大会议程',
      html: text(`全员大会定在${day(14)}下午。请人力资源部准备十分钟，讲讲新的晋升办法。`),
    },
  ];
}

function insurance(day: Day): Letter[] {
  const shared = { from: '恒安示例保险 <group@hengan.example>', to: ['personnel'] };
  const subject = '补充医疗保险续保提醒（保单 HA 2041）';
  return [
    {
      ...shared,
      daysAgo: 4,
      subject,
      html: text(`贵公司的团体补充医疗保险将于${day(28)}到期。如参保名单有变动，请回复本邮件。`),
      answer: { by: 'hr', html: text('您好，名单有两人减员，请按 58 人重新报价。') },
    },
    {
      ...shared,
      daysAgo: 2,
      subject: `Re: ${subject}`,
      follows: true,
      html: text('已按 58 人重新核算，报价单见附件。'),
      files: [
        {
          filename: '续保报价单.pdf',
          content: samplePdf(
            '续保报价单（示例）',
            '保单号：HA 2041',
            '参保人数：58 人',
            '每人每年：620.00 元',
            '合计：35,960.00 元',
          ),
        },
      ],
      answer: { by: 'admin', html: text('报价收到。请问门诊的免赔额有没有变化？') },
    },
    {
      ...shared,
      daysAgo: 0,
      subject: `Re: ${subject}`,
      follows: true,
      cc: ['finance'],
      html: text(`免赔额不变，仍为每年 300 元。请在${day(7)}前确认，我们好安排出单。`),
    },
    {
      ...shared,
      daysAgo: 9,
      subject: '团体意外险理赔进度（保单 YW 3306）',
      html: text('上月提交的理赔材料已通过审核，赔款将在五个工作日内到账。'),
    },
  ];
}

function circulars(day: Day): Letter[] {
  const to = ['personnel'];
  return [
    {
      from: '知行示例调研 <report@zhixing.example>',
      to,
      cc: ['manager'],
      daysAgo: 1,
      subject: '员工满意度调研结果',
      html: text(
        '近六个季度的总体满意度如下，本季度为 88 分。',
        '<img src="cid:chart" alt="满意度从 62 分逐季升至 88 分">',
        '<img src="https://zhixing.example/logo.png" alt="知行示例调研" width="120" height="24">',
      ),
      files: [
        { filename: '满意度.png', cid: 'chart', content: sampleChart([62, 66, 71, 70, 80, 88]) },
      ],
    },
    {
      from: '示例会展 <promo@expo.example>',
      to,
      daysAgo: 3,
      subject: '人力资源峰会门票限时优惠',
      html: text(`${day(20)}前报名，三人同行一人免单。`),
      isDeleted: true,
    },
  ];
}

function routineRequests(day: Day): Letter[] {
  const senders = `bai.qingquan peng.xiyan luo.yanyu fang.mangzhong tang.yuehua ni.daxue
    fu.ganlin dou.xingye cen.xiaguang lu.qingkong`.split(/\s+/);
  const requests = [
    ['年假余额咨询', '想确认一下我今年还剩几天年假，没休完的可以留到明年吗？'],
    ['工资卡变更', '我换了一张工资卡，请问需要提交哪些材料？'],
    ['公积金提取材料', '我打算提取公积金付房租，需要公司出具什么证明吗？'],
    ['补卡申请', '上周三早上去了客户现场，没有打卡，已经和主管说明，麻烦补一下。'],
    ['收入证明用于房贷', '银行需要近半年的收入证明，模板我可以带到人力资源部。'],
    ['育儿假怎么申请', '孩子今年两岁，请问育儿假有几天，是否可以分开休？'],
    ['紧急联系人更新', '我的紧急联系人换了电话号码，请问在哪里修改？'],
    ['居住证续签盖章', `居住证${day(40)}到期，续签表需要公司盖章，什么时候方便过去？`],
    ['报名内部讲师', '我想报名下一期的内部分享，题目是“如何写好一份复盘”。'],
  ];
  return Array.from({ length: 18 }, (_, at) => {
    const [subject = '', question = ''] = requests[at % requests.length] ?? [];
    const answer = { by: 'hr', html: text('你好，已经收到，我们会在两个工作日内办好并通知你。') };
    return {
      from: senders[at % senders.length] ?? '',
      to: ['personnel'],
      daysAgo: 2 + at * 2,
      subject,
      html: text('你好，', question, '谢谢。'),
      answer: at % 3 === 1 ? answer : undefined,
    };
  });
}

function applications(day: Day): Letter[] {
  const candidates = [
    ['张三', 'zhangsan', '后端工程师', '5 年服务端开发经验，熟悉 PostgreSQL'],
    ['李四', 'lisi', '产品设计师', '3 年企业软件设计经验'],
    ['王五', 'wangwu', '测试工程师', '4 年自动化测试经验'],
    ['赵六', 'zhaoliu', '销售经理（华东）', '6 年企业客户销售经验'],
    ['孙七', 'sunqi', '前端实习生', '计算机专业三年级，每周可到岗四天'],
    ['周八', 'zhouba', '后端工程师', '2 年开发经验，做过支付对账系统'],
  ];
  return candidates.map(([name, user, post, summary], at) => ({
    from: `${name} <${user}@mail.example>`,
    to: ['jobs'],
    daysAgo: at,
    subject: `应聘${post}：${name}`,
    html: text('您好：', `我想应聘贵公司的${post}。${summary}，简历见附件。`, `${name}`),
    files: [
      {
        filename: `${name}的简历.pdf`,
        content: samplePdf(`${name}（虚构人物）`, `应聘岗位：${post}`, `${summary}`),
      },
    ],
    answer:
      at > 2
        ? { by: 'recruiter', html: text(`${name}，您好：想约您${day(at)}下午面试，时间方便吗？`) }
        : undefined,
  }));
}

function personal(day: Day): Letter[] {
  return [
    {
      from: 'wu.qingsong',
      to: EVERY_DEMO_ACCOUNT,
      daysAgo: 1,
      subject: `${day(3)}晚间办公网络维护`,
      html: text(`${day(3)} 20:00 至 22:00 更换核心交换机，期间办公网络和打印机暂停使用。`),
    },
    {
      from: 'hr',
      to: EVERY_DEMO_ACCOUNT,
      daysAgo: 4,
      subject: '年度体检开始报名',
      html: text(`今年的体检从${day(10)}开始，分三批进行。需要调整批次的同事请直接回复本邮件。`),
    },
    {
      from: 'manager',
      to: ['staff'],
      daysAgo: 0,
      subject: '下周的迭代评审由你来讲',
      html: text(`小雪，${day(4)}的迭代评审请你演示消息中心，二十分钟左右。有困难随时找我。`),
    },
    {
      from: 'xie.yunfan',
      to: ['staff'],
      daysAgo: 2,
      subject: '接口联调时间',
      html: text('明天下午两点联调可以吗？测试环境已经部署好了。'),
      answer: { by: 'staff', html: text('可以，两点见。') },
    },
    {
      from: 'yu.songtao',
      to: ['manager'],
      daysAgo: 0,
      subject: '平台组周报',
      html: table(
        ['事项', '进度'],
        ['数据库升级', '已完成'],
        ['告警治理', '80%'],
        ['容量评估', '下周开始'],
      ),
    },
    {
      from: '云帆示例云 <billing@yunfan-cloud.example>',
      to: ['finance'],
      daysAgo: 0,
      subject: '上月云服务账单',
      html: text(`上月费用合计 18,460.50 元，明细见附件，请于${day(15)}前付款。`),
      files: csv(
        '账单明细.csv',
        '项目,金额',
        '云主机,12300.00',
        '对象存储,2160.50',
        '带宽,4000.00',
      ),
    },
    {
      from: 'finance',
      to: ['payroll'],
      daysAgo: 0,
      subject: '本月发薪安排',
      html: text(`请在${day(4)}前完成工资核算，我当天复核。`),
    },
  ];
}

import { installOnce } from '@/hrmserver/platform/database/installation';
import type { Services } from '@/hrmserver/platform/services';
import { mailTemplates } from '../tables';

const GREETING = '<p>{{recipientName}}，您好：</p>';
const SIGNATURE = '<p></p><p>{{writerName}}<br />{{senderName}}<br />{{today}}</p>';

/** They have no mailbox until an administrator chooses one. */
const BUILT_IN = [
  { templateType: 'general', name: '通用', subject: '', html: `<p></p>${SIGNATURE}` },
  {
    templateType: 'interview',
    name: '面试邀请',
    subject: '面试邀请：{{?应聘职位}}',
    html: `${GREETING}<p>感谢您应聘{{?应聘职位}}。我们想邀请您参加面试，安排如下：</p><ul><li><p>时间：{{?面试时间}}</p></li><li><p>地点：{{?面试地点}}</p></li></ul><p>请直接回复本邮件确认；如时间不便，也请告诉我们合适的时间。</p>${SIGNATURE}`,
  },
  {
    templateType: 'offer',
    name: '录用通知',
    subject: '录用通知：{{?应聘职位}}',
    html: `${GREETING}<p>很高兴地通知您，您已通过{{?应聘职位}}的面试，我们诚挚邀请您加入。</p><ul><li><p>报到日期：{{?报到日期}}</p></li><li><p>报到材料：身份证、学历证明、离职证明、本人银行卡</p></li></ul><p>请在{{?答复期限}}前回复本邮件，告知是否接受。</p>${SIGNATURE}`,
  },
  {
    templateType: 'refusal',
    name: '未录用通知',
    subject: '关于您的应聘',
    html: `${GREETING}<p>感谢您应聘{{?应聘职位}}并抽出时间与我们交流。经过慎重考虑，这一次我们没能向您发出录用邀请。</p><p>祝您早日找到理想的工作。</p>${SIGNATURE}`,
  },
];

export async function installTemplates({ db, clock }: Services): Promise<void> {
  for (const template of BUILT_IN) {
    await installOnce(db, `mail-template:${template.templateType}`, (tx) =>
      tx
        .insert(mailTemplates)
        .values({ ...template, updatedAt: clock.now() })
        .onConflictDoNothing(),
    );
  }
}

import type { Locale, Text } from '@/lib/common/locale';
import type { Read } from '@/lib/contract/call';
import type { EventKind, requestDetail } from '@/lib/contract/approvals';

export type Detail = Read<typeof requestDetail>;
export type Happened = Detail['events'][number];

export function wordsFor(
  { kind, actorName, forName, targetName: target }: Happened,
  locale: Locale,
): string {
  const zh = forName ? `${actorName}（代${forName}）` : actorName;
  const en = forName ? `${actorName}, for ${forName},` : actorName;
  const words: Record<EventKind, Text> = {
    submitted: { zh: `${zh}提交了申请`, en: `${en} submitted it` },
    resubmitted: { zh: `${zh}重新提交`, en: `${en} resubmitted it` },
    reopened: { zh: `${zh}提请重新审批`, en: `${en} sent it for approval again` },
    approved: { zh: `${zh}同意`, en: `${en} approved` },
    merged: { zh: `${zh}已在上一步同意`, en: `${en} had approved in the step before` },
    rejected: { zh: `${zh}拒绝`, en: `${en} rejected it` },
    returned: {
      zh: `${zh}退回${target ? `给${target}` : '到之前的步骤'}`,
      en: `${en} returned it to ${target || 'an earlier step'}`,
    },
    transferred: { zh: `${zh}转交给${target}`, en: `${en} transferred it to ${target}` },
    addedBefore: { zh: `${zh}请${target}先审批`, en: `${en} asked ${target} to approve first` },
    addedAfter: { zh: `${zh}同意，并请${target}加签`, en: `${en} approved, and added ${target}` },
    copied: { zh: `抄送给${target}`, en: `Copied to ${target}` },
    commented: { zh: `${zh}评论`, en: `${en} commented` },
    nudged: { zh: `${zh}催办`, en: `${en} nudged` },
    handedOver: {
      zh: `${actorName || '系统'}将${forName}的任务改派给${target}`,
      en: `${actorName || 'The system'} gave the task of ${forName} to ${target}`,
    },
    stranded: {
      zh: '找不到审批人，已退回申请人',
      en: 'Nobody could approve it, so it went back to its applicant',
    },
    withdrawn: { zh: `${zh}撤回了申请`, en: `${en} withdrew it` },
    cancelled: actorName
      ? { zh: `${zh}终止了申请`, en: `${en} cancelled it` }
      : { zh: '申请人已离职，申请终止', en: 'Cancelled, as its applicant has left' },
    finished: { zh: '审批通过', en: 'Approval complete' },
  };
  return words[kind][locale];
}

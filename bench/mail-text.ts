const WORDS =
  `员工 合同 考勤 请假 年假 工资 报销 发票 入职 离职 面试 简历 培训 绩效 社保 公积金 体检 会议 项目 客户
  预算 审批 通知 确认 提交 材料 证明 部门 经理 同事 本月 下周 今天 安排 计划 申请 附件 查收 谢谢 您好 问题 回复 时间
  地点 名单 人数 费用 明细 汇总 更新 调整 办理 需要 已经 尽快 可以 如果 关于 以及 我们 公司 系统 流程 结果 意见 说明
  invoice meeting report schedule review`.split(/\s+/);

/** Each is in this many messages of every mailbox that is measured, and in no other. */
export const RARE_WORDS = ['仲裁', '外派', '股权', '孕检', '竞业', '落户', '借调', '抚恤'];
export const MESSAGES_PER_RARE_WORD = 10;

const RARE_EVERY = 100;

/** The subject and about 400 characters of text for the message of this number. */
export function textOf(number: number): { subject: string; text: string } {
  let seed = number + 1;
  const next = (): number => (seed = (seed * 48271) % 2147483647);
  const phrase = (length: number): string =>
    Array.from({ length }, () => WORDS[next() % WORDS.length]).join('');
  const sentences = Array.from({ length: 20 }, () => phrase(8));
  const rare =
    number % RARE_EVERY === 0 &&
    RARE_WORDS[Math.floor(number / RARE_EVERY / MESSAGES_PER_RARE_WORD)];
  if (rare) sentences.splice(next() % sentences.length, 0, phrase(2) + rare + phrase(2));
  return { subject: `${phrase(4)} ${number}`, text: `${sentences.join('，')}。` };
}

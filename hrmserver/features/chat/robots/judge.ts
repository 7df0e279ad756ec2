import type { Outcome } from '@/hrmserver/platform/outbox/channel';
import type { Text } from '@/lib/common/locale';
import type { Posted } from './post';
import type { Robot } from './robot';

const MAX_QUOTED = 200;
const REFUSED = { zh: '消息被拒绝', en: 'The message was refused' };

export interface Verdict {
  outcome: Outcome;
  pauseMinutes?: number;
}

function withDetail({ zh, en }: Text, detail: string): Text {
  return { zh: `${zh}（${detail}）`, en: `${en} (${detail})` };
}

function fieldsOf(text: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(text) as object) };
  } catch {
    return {};
  }
}

/** No service can be told "only once", so what may have arrived is never tried again by itself. */
function withoutAnswer(mayHaveArrived: boolean, detail: string): Outcome {
  const unknown = {
    zh: '未收到明确答复，无法确定群里是否已收到',
    en: 'No clear answer came, so it may or may not have arrived',
  };
  const unreachable = { zh: '暂时无法连接到聊天服务', en: 'The chat service could not be reached' };
  return mayHaveArrived
    ? { status: 'uncertain', error: withDetail(unknown, detail) }
    : { status: 'pending', error: withDetail(unreachable, detail) };
}

function byStatus(status: number): Outcome {
  const detail = `HTTP ${status}`;
  if (status === 429 || status === 503) return withoutAnswer(false, detail);
  if (status >= 500) return withoutAnswer(true, detail);
  const stranger = {
    zh: '答复不是来自机器人，请检查机器人地址设置和网络代理',
    en: "The answer is not a robot's; check the robot address setting and any proxy",
  };
  return { status: 'failed', error: withDetail(stranger, detail) };
}

/** Only a code of zero is success: errors come with HTTP 200 too. */
export function judge(
  robot: Pick<Robot, 'replyFields' | 'faults'>,
  posted: Posted,
  token: string,
): Verdict {
  if ('cause' in posted) return { outcome: withoutAnswer(posted.hasLeft, posted.cause) };
  const { [robot.replyFields.code]: code, [robot.replyFields.message]: message } = fieldsOf(
    posted.text,
  );
  if (code === 0 && posted.status === 200) return { outcome: { status: 'sent' } };
  if (typeof code !== 'number' || code === 0) return { outcome: byStatus(posted.status) };

  const { text = REFUSED, isPassing, pauseMinutes } = robot.faults[code] ?? {};
  const quoted = String(message ?? '')
    .replaceAll(token, '***')
    .slice(0, MAX_QUOTED)
    .replace(/[\p{Cc}\p{Surrogate}]/gu, ' ');
  const error = withDetail(text, `${code} ${quoted}`.trim());
  return { outcome: { status: isPassing ? 'pending' : 'failed', error }, pauseMinutes };
}

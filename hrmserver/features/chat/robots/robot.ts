import type { ChatContent } from '@/lib/common/chat';
import type { Text } from '@/lib/common/locale';

export interface Credentials {
  token: string;
  /** Empty for a robot that does not ask for a signature. */
  secret: string;
}

export interface RateLimit {
  calls: number;
  milliseconds: number;
}

/** What one of a service's error codes means. None of them leaves a message delivered. */
export interface Fault {
  text: Text;
  /** It may pass, so the message is tried again. */
  isPassing?: boolean;
  /** The service will take nothing from this robot for so long. */
  pauseMinutes?: number;
}

/** One service's rules for its group robots. */
export interface Robot {
  /** Finds the token in a webhook address of this service. */
  tokenInAddress: RegExp;
  rateLimits: RateLimit[];
  /** The most that a text may weigh, by `weigh`. */
  maxTextBytes: number;
  weigh(text: string): number;
  request(
    content: ChatContent,
    credentials: Credentials,
    now: Date,
  ): { path: string; body: object };
  /** The fields of a reply that hold its code, which is 0 for success, and its words. */
  replyFields: { code: string; message: string };
  faults: Record<number, Fault>;
}

export const UNKNOWN_TOKEN: Fault = {
  text: {
    zh: '令牌无效，或机器人已被移出群聊',
    en: 'The token is wrong, or the robot has been removed',
  },
};
export const TURNED_OFF: Fault = {
  text: { zh: '机器人已停用', en: 'The robot has been turned off' },
};
export const BAD_CONTENT: Fault = { text: { zh: '消息内容被拒绝', en: 'The content was refused' } };
export const BUSY: Fault = {
  text: { zh: '对方服务繁忙', en: 'The service is busy' },
  isPassing: true,
};

export function tooFast(pauseMinutes: number): Fault {
  return {
    text: { zh: '发送过于频繁，已被限流', en: 'The robot has passed its rate limit' },
    isPassing: true,
    pauseMinutes,
  };
}

/** For a service that limits the whole body: what the text takes of it, escapes included. */
export function bytesInJson(text: string): number {
  return Buffer.byteLength(JSON.stringify(text));
}

const ELLIPSIS = '…';

/** Cuts between whole characters, so that no Han character or emoji is broken. */
export function cutToBytes(
  text: string,
  most: number,
  weigh: Robot['weigh'] = Buffer.byteLength,
): string {
  if (weigh(text) <= most) return text;
  const empty = weigh('');
  let room = most - weigh(ELLIPSIS);
  let kept = '';
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    room -= weigh(segment) - empty;
    if (room < 0) break;
    kept += segment;
  }
  return kept + ELLIPSIS;
}

import type { ChatContent, ChatService } from '@/lib/common/chat';
import { dingtalk } from './dingtalk';
import { feishu } from './feishu';
import { cutToBytes, type Robot } from './robot';
import { wecom } from './wecom';

export const ROBOTS: Record<ChatService, Robot> = { wecom, dingtalk, feishu };

/** A title may hold a day's names, and must leave the body within its limit. */
const MAX_TITLE_BYTES = 500;

/** WeCom reads `<@all>` as a mention, and Feishu `<at …>`. People's text stays text. */
function withoutMentions(text: string): string {
  return text.replace(/<(?=@|at\s)/gi, '＜');
}

/** How many more bytes this text could have in one message; negative if it has too many. */
export function roomAfter(service: ChatService, text: string): number {
  const { maxTextBytes, weigh } = ROBOTS[service];
  return maxTextBytes - weigh(withoutMentions(text));
}

export function fitted(service: ChatService, { text, link }: ChatContent): ChatContent {
  const { maxTextBytes, weigh } = ROBOTS[service];
  return {
    text: cutToBytes(withoutMentions(text), maxTextBytes, weigh),
    link: link && { ...link, title: cutToBytes(link.title, MAX_TITLE_BYTES, weigh) },
  };
}

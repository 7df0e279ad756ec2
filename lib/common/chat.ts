import type { Text } from './locale';

export const CHAT_SERVICES = ['wecom', 'dingtalk', 'feishu'] as const;
export type ChatService = (typeof CHAT_SERVICES)[number];

export const CHAT_SERVICE_NAMES: Record<ChatService, Text> = {
  wecom: { zh: '企业微信', en: 'WeCom' },
  dingtalk: { zh: '钉钉', en: 'DingTalk' },
  feishu: { zh: '飞书', en: 'Feishu' },
};

/** One chat message: plain text, or with `link` a card that opens a page. */
export interface ChatContent {
  text: string;
  link?: { title: string; url: string; pictureUrl?: string };
}

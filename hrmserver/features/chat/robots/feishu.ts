import { createHmac } from 'node:crypto';
import { MINUTE } from '@/hrmserver/platform/clock';
import type { ChatContent } from '@/lib/common/chat';
import { BAD_CONTENT, bytesInJson, tooFast, UNKNOWN_TOKEN, type Robot } from './robot';

/** A card has no picture here: a robot can't upload one, and Feishu takes none by address. */
function messageOf({ text, link }: ChatContent): object {
  if (!link) return { msg_type: 'text', content: { text } };
  const content = [
    ...(text ? [[{ tag: 'text', text }]] : []),
    [{ tag: 'a', text: '查看详情', href: link.url }],
  ];
  return { msg_type: 'post', content: { post: { zh_cn: { title: link.title, content } } } };
}

/** Unlike DingTalk's, it counts seconds, keys the hash with them, and travels in the body. */
function signatureOf(secret: string, now: Date): object {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  return { timestamp, sign: createHmac('sha256', `${timestamp}\n${secret}`).digest('base64') };
}

export const feishu: Robot = {
  tokenInAddress: /\/bot\/v2\/hook\/([^/?#]*)/,
  rateLimits: [
    { calls: 100, milliseconds: MINUTE },
    { calls: 5, milliseconds: 1000 },
  ],
  // The body may have 20 kB. The rest is for the signature, and a card's title and address.
  maxTextBytes: 18_000,
  weigh: bytesInJson,
  request: (content, { token, secret }, now) => ({
    path: `/open-apis/bot/v2/hook/${token}`,
    body: { ...(secret && signatureOf(secret, now)), ...messageOf(content) },
  }),
  replyFields: { code: 'code', message: 'msg' },
  faults: {
    // Common on the hour, which is when greetings go.
    11232: tooFast(1),
    19001: UNKNOWN_TOKEN,
    19021: {
      text: {
        zh: '签名校验失败，请检查密钥和服务器时间',
        en: "The signature was refused; check the secret and this server's clock",
      },
    },
    19022: {
      text: {
        zh: '本服务器的 IP 不在机器人的白名单中',
        en: "This server's IP address is not on the robot's list",
      },
    },
    19024: {
      text: {
        zh: '消息不含机器人要求的关键词',
        en: 'The message lacks the keyword that the robot demands',
      },
    },
    9499: BAD_CONTENT,
  },
};

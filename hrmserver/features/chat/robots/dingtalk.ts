import { createHmac } from 'node:crypto';
import { MINUTE } from '@/hrmserver/platform/clock';
import {
  BAD_CONTENT,
  BUSY,
  bytesInJson,
  tooFast,
  TURNED_OFF,
  UNKNOWN_TOKEN,
  type Robot,
} from './robot';

export const dingtalk: Robot = {
  tokenInAddress: /\/robot\/send\?(?:.*&)?access_token=([^&#]*)/,
  rateLimits: [{ calls: 20, milliseconds: MINUTE }],
  // The body may have 20,000 bytes. The rest is for a card's title and addresses.
  maxTextBytes: 18_000,
  weigh: bytesInJson,
  request({ text, link }, { token, secret }, now) {
    const query = new URLSearchParams({ access_token: token });
    if (secret) {
      const timestamp = String(now.getTime());
      query.set('timestamp', timestamp);
      query.set(
        'sign',
        createHmac('sha256', secret).update(`${timestamp}\n${secret}`).digest('base64'),
      );
    }
    const path = `/robot/send?${query}`;
    if (!link) return { path, body: { msgtype: 'text', text: { content: text } } };
    const { title, url: messageUrl, pictureUrl: picUrl } = link;
    // A link needs some text.
    return {
      path,
      body: { msgtype: 'link', link: { title, text: text || title, messageUrl, picUrl } },
    };
  },
  replyFields: { code: 'errcode', message: 'errmsg' },
  faults: {
    [-1]: BUSY,
    410100: tooFast(10),
    130101: tooFast(10),
    310000: {
      text: {
        zh: '未通过机器人的安全设置（加签、关键词或 IP）',
        en: "The robot's security check failed (signature, keyword or IP address)",
      },
    },
    300001: UNKNOWN_TOKEN,
    300005: UNKNOWN_TOKEN,
    400101: UNKNOWN_TOKEN,
    400106: UNKNOWN_TOKEN,
    400102: TURNED_OFF,
    400013: { text: { zh: '群已解散', en: 'The group has been dissolved' } },
    90030: {
      text: {
        zh: '本月的机器人消息额度已用完',
        en: "This month's quota of robot messages is used up",
      },
    },
    430101: BAD_CONTENT,
    430102: BAD_CONTENT,
    430103: BAD_CONTENT,
    430104: BAD_CONTENT,
    460101: BAD_CONTENT,
  },
};

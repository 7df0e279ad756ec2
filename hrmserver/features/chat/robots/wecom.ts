import { MINUTE } from '@/hrmserver/platform/clock';
import {
  BAD_CONTENT,
  BUSY,
  cutToBytes,
  tooFast,
  TURNED_OFF,
  UNKNOWN_TOKEN,
  type Robot,
} from './robot';

const MAX_TITLE_BYTES = 128;
const MAX_DESCRIPTION_BYTES = 512;

/** WeCom's robots sign nothing: the key is the whole credential. */
export const wecom: Robot = {
  tokenInAddress: /\/webhook\/send\?(?:.*&)?key=([^&#]*)/,
  rateLimits: [{ calls: 20, milliseconds: MINUTE }],
  maxTextBytes: 2048,
  weigh: (text) => Buffer.byteLength(text),
  request({ text, link }, { token }) {
    const path = `/cgi-bin/webhook/send?key=${token}`;
    if (!link) return { path, body: { msgtype: 'text', text: { content: text } } };
    const article = {
      title: cutToBytes(link.title, MAX_TITLE_BYTES),
      description: cutToBytes(text, MAX_DESCRIPTION_BYTES),
      url: link.url,
      picurl: link.pictureUrl,
    };
    return { path, body: { msgtype: 'news', news: { articles: [article] } } };
  },
  replyFields: { code: 'errcode', message: 'errmsg' },
  faults: {
    [-1]: BUSY,
    45033: BUSY,
    45009: tooFast(1),
    93000: UNKNOWN_TOKEN,
    93004: TURNED_OFF,
    40058: BAD_CONTENT,
  },
};

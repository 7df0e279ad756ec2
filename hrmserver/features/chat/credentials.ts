import type { Cipher } from '@/hrmserver/platform/cipher';
import { badValue } from '@/hrmserver/platform/refusal';
import { CHAT_SERVICE_NAMES, CHAT_SERVICES, type ChatService } from '@/lib/common/chat';
import { ROBOTS } from './robots/robots';
import type { NoticeGroup } from './tables';

const TOKEN = /^[\w-]{8,200}$/;

/** People paste the whole webhook address. Its host is dropped: where to send is a setting. */
function tokenIn(typed: string, service: ChatService): string {
  const issuer = CHAT_SERVICES.find((one) => ROBOTS[one].tokenInAddress.test(typed));
  if (issuer && issuer !== service) {
    const { zh, en } = CHAT_SERVICE_NAMES[issuer];
    throw badValue('wxToken', {
      zh: `这是${zh}机器人的地址，请将平台改为${zh}`,
      en: `That is the address of a ${en} robot; choose ${en} as the service`,
    });
  }
  const token = ROBOTS[service].tokenInAddress.exec(typed)?.[1] ?? typed;
  if (TOKEN.test(token)) return token;
  throw badValue('wxToken', {
    zh: '应为机器人的 Webhook 地址，或其中的令牌',
    en: "Must be the robot's webhook address, or the token in it",
  });
}

export function storedToken(
  cipher: Cipher,
  service: ChatService,
  typed: string,
): Pick<NoticeGroup, 'token' | 'tokenDigest'> {
  const token = tokenIn(typed, service);
  return { token: cipher.encrypt(token), tokenDigest: cipher.digest(`${service} ${token}`) };
}

export function storedSecret(cipher: Cipher, service: ChatService, secret: string): string {
  return secret && service !== 'wecom' ? cipher.encrypt(secret) : '';
}

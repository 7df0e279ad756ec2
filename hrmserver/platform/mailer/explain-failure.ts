import type { Text } from '@/lib/common/locale';
import type { MailAccount } from './mail-account';

/** The parts of Node's, nodemailer's and imapflow's errors that say what went wrong. */
export interface MailError extends Error {
  code?: string;
  response?: unknown;
  responseText?: string;
  responseCode?: number;
  authenticationFailed?: boolean;
}

const CAUSES: [RegExp, Text][] = [
  [
    /EAUTH|ENOAUTH/,
    {
      zh: '账号或密码不正确（网易、QQ 等邮箱需使用授权码）',
      en: 'The user or password was refused (NetEase and QQ want an authorisation code)',
    },
  ],
  [/ENOTFOUND|EAI_AGAIN|EDNS/, { zh: '找不到该主机', en: 'The host name was not found' }],
  [
    /ECONNREFUSED/,
    {
      zh: '连接被拒绝，请检查主机和端口',
      en: 'The connection was refused; check the host and port',
    },
  ],
  [/certificate/i, { zh: '服务器证书不受信任', en: "The server's certificate is not trusted" }],
  [
    /SSL|TLS/,
    {
      zh: '无法建立加密连接，请检查加密方式与端口是否匹配',
      en: 'Encryption failed; check that it matches the port',
    },
  ],
  [/TIME_?D?OUT/i, { zh: '服务器没有响应', en: 'The server did not answer in time' }],
];

const LONGEST_DETAIL = 300;

/** Names the cause in plain words, and adds what the server itself said. */
export function explainFailure(failure: unknown, { host, port }: MailAccount): Text {
  const error = failure as MailError;
  const response = typeof error.response === 'string' ? error.response : undefined;
  const said = clip(error.responseText ?? response ?? '');
  // A server's own refusal of a message says more than any guess from its words.
  if (error.code === 'EENVELOPE' || error.code === 'EMESSAGE') {
    const reason = said || clip(error.message);
    return { zh: `邮件服务器拒绝：${reason}`, en: `The mail server refused: ${reason}` };
  }
  const signs = `${error.authenticationFailed ? 'EAUTH' : error.code} ${error.message}`;
  const cause = CAUSES.find(([pattern]) => pattern.test(signs))?.[1];
  if (!cause) {
    const reason = said || clip(error.message);
    return { zh: `${host}:${port} 连接出错：${reason}`, en: `${host}:${port} failed: ${reason}` };
  }
  const detail = said && ` [${said}]`;
  return {
    zh: `${host}:${port}：${cause.zh}${detail}`,
    en: `${host}:${port}: ${cause.en}${detail}`,
  };
}

function clip(text: string): string {
  const plain = text.replace(/[\p{Cc}\s]+/gu, ' ').trim();
  return [...plain].slice(0, LONGEST_DETAIL).join('');
}

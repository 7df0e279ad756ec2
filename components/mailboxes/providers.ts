import type { Text } from '@/lib/common/locale';

export interface Provider {
  key: string;
  name: Text;
  /** Hosts. All of them speak TLS, on 993 and 465. */
  imap: string;
  smtp: string;
  advice: Text;
}

const AUTHORISATION_CODE: Text = {
  zh: '请先在网页邮箱的设置中开启 IMAP/SMTP，密码处填写授权码。',
  en: "Turn on IMAP/SMTP in the web mail's settings, and use its authorisation code as the password.",
};

const CLIENT_PASSWORD: Text = {
  zh: '需由邮箱管理员允许 IMAP/SMTP。开启了安全登录的账号，请填写客户端专用密码。',
  en: 'The mail administrator must allow IMAP/SMTP. With secure sign-in on, use a client password.',
};

function at(domain: string): Pick<Provider, 'key' | 'imap' | 'smtp'> {
  return { key: domain, imap: `imap.${domain}`, smtp: `smtp.${domain}` };
}

export const PROVIDERS: Provider[] = [
  {
    ...at('qiye.163.com'),
    name: { zh: '网易企业邮箱', en: 'NetEase for business' },
    advice: CLIENT_PASSWORD,
  },
  {
    ...at('163.com'),
    name: { zh: '网易 163 邮箱', en: 'NetEase 163' },
    advice: AUTHORISATION_CODE,
  },
  {
    ...at('126.com'),
    name: { zh: '网易 126 邮箱', en: 'NetEase 126' },
    advice: AUTHORISATION_CODE,
  },
  {
    ...at('exmail.qq.com'),
    name: { zh: '腾讯企业邮箱', en: 'Tencent Exmail' },
    advice: CLIENT_PASSWORD,
  },
  { ...at('qq.com'), name: { zh: 'QQ 邮箱', en: 'Tencent QQ Mail' }, advice: AUTHORISATION_CODE },
  {
    ...at('qiye.aliyun.com'),
    name: { zh: '阿里企业邮箱', en: 'Aliyun for business' },
    advice: CLIENT_PASSWORD,
  },
];

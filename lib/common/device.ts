// Browsers claim to be those that they are built on, so the first match tells.
const BROWSERS = {
  DingTalk: 'DingTalk',
  wxwork: 'WeCom',
  MicroMessenger: 'WeChat',
  Lark: 'Feishu',
  Edg: 'Edge',
  Firefox: 'Firefox',
  Chrome: 'Chrome',
  CriOS: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = {
  Windows: 'Windows',
  iPhone: 'iPhone',
  iPad: 'iPad',
  Harmony: 'HarmonyOS',
  Android: 'Android',
  'Mac OS': 'macOS',
  Linux: 'Linux',
};

/** A browser and its system in a few words; empty when neither is known. */
export function deviceOf(userAgent: string): string {
  return [BROWSERS, SYSTEMS]
    .flatMap((names) => Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1] ?? [])
    .join(' · ');
}

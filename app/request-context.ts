import { cookies, headers } from 'next/headers';
import { fetchEnvelope } from '@/lib/bff/server-call';
import { portalConfig } from '@/lib/bff/portal-config';
import { LOCALE_COOKIE } from '@/lib/client/i18n';
import { localeOf, type Locale } from '@/lib/common/locale';
import { Errno } from '@/lib/contract/errno';
import { readReply } from '@/lib/contract/read-reply';
import { HOME, splitAddress } from '@/components/shell/routing';
import { loadSession, type Ask, type Session } from '@/components/shell/session';

// What server components read from the request that they are answering.

export async function requestLocale(): Promise<Locale> {
  return localeOf((await cookies()).get(LOCALE_COOKIE)?.value);
}

export async function requestAddress(): Promise<string> {
  return (await headers()).get('x-hrm-address') ?? HOME;
}

export async function requestParameter(name: string): Promise<string> {
  const [, search] = splitAddress(await requestAddress());
  return new URLSearchParams(search).get(name) ?? '';
}

/** Undefined when the server would not or could not give the user and their menu. */
export async function requestSession(): Promise<Session | undefined> {
  const locale = await requestLocale();
  const ask: Ask = async (call) => {
    const { errno, errmsg, data } = await fetchEnvelope(call.method, call.path, { locale });
    if (Number(errno) !== Errno.ok) throw new Error(errmsg);
    return readReply<(typeof call)['reply']>(call.reply, data);
  };
  return loadSession(ask, portalConfig().bundled, locale).catch(() => undefined);
}

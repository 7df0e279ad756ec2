import { AsyncLocalStorage } from 'node:async_hooks';
import { cookies, headers } from 'next/headers';
import { fetchEnvelope } from '@/lib/bff/server-call';
import { portalConfig } from '@/lib/bff/portal-config';
import { LOCALE_COOKIE } from '@/lib/client/i18n';
import { lendAsker, type PageAsker } from '@/lib/client/page-askers';
import { placeFields } from '@/lib/contract/place-fields';
import { localeOf, type Locale } from '@/lib/common/locale';
import type { RequestOf } from '@/lib/contract/call';
import { Errno } from '@/lib/contract/errno';
import { readReply } from '@/lib/contract/read-reply';
import { getCurrentUser } from '@/lib/contract/session';
import type { User } from '@/components/ui/access';
import { HOME, splitAddress } from '@/components/shell/routing';
import { loadSession, type Ask, type Session } from '@/components/shell/session';
import { parseSettings, SETTINGS_COOKIE, type Settings } from '@/components/shell/settings';

// What server components read from the request that they are answering.

export async function requestLocale(): Promise<Locale> {
  return localeOf((await cookies()).get(LOCALE_COOKIE)?.value);
}

export async function requestSettings(): Promise<Settings> {
  return parseSettings((await cookies()).get(SETTINGS_COOKIE)?.value);
}

export async function requestAddress(): Promise<string> {
  return (await headers()).get('x-hrm-address') ?? HOME;
}

export async function requestParameter(name: string): Promise<string> {
  const [, search] = splitAddress(await requestAddress());
  return new URLSearchParams(search).get(name) ?? '';
}

async function requestAsker(): Promise<PageAsker> {
  const locale = await requestLocale();
  return async (call, request) => {
    const { path, fields: body } = placeFields(call, request);
    const { errno, errmsg, data } = await fetchEnvelope(call.method, path, { body, locale });
    if (Number(errno) !== Errno.ok) throw new Error(errmsg);
    return readReply<(typeof call)['reply']>(call.reply, data);
  };
}

/** For `FirstReplies`. The asker is bound to this request, since it is used outside it. */
export async function requestTicket(): Promise<string> {
  return lendAsker(AsyncLocalStorage.bind(await requestAsker()));
}

/** Undefined when the server would not or could not give the user and their menu. */
export async function requestSession(): Promise<Session | undefined> {
  const askWith = await requestAsker();
  const ask: Ask = (call) => askWith(call, {} as RequestOf<typeof call>);
  return loadSession(ask, portalConfig().existing, await requestLocale()).catch(() => undefined);
}

/** For a page without a menu. */
export async function requestUser(): Promise<User | undefined> {
  const ask = await requestAsker();
  return (ask(getCurrentUser, {}) as Promise<User>).catch(() => undefined);
}

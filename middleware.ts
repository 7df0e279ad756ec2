import { NextResponse, type NextRequest } from 'next/server';
import { rememberCookies, signInAddress } from '@/lib/bff/addresses';
import { userIdOf } from '@/lib/bff/ask-server';
import { withCookies } from '@/lib/bff/cookie-header';
import { frameAncestors, isEmbedded } from '@/lib/bff/pages/embedding';
import { isExemptPage, isNotAPage } from '@/lib/bff/pages/exempt-paths';
import { movedAddress } from '@/lib/bff/pages/moved-address';
import { contentPolicy, pageHeaders } from '@/lib/bff/pages/security-headers';
import { ADDRESS_HEADER, NONCE_HEADER } from '@/lib/bff/private-headers';
import { endSessionCookies, readSession, type Session } from '@/lib/bff/session';
import { portalSettings } from '@/lib/bff/settings';
import { finishCentralSignOn, RETURN_PAGE } from '@/lib/bff/sso/central';
import { BASE_PATH, EMBED_PATH } from '@/lib/common/paths';

export const config = {
  runtime: 'nodejs',
  // Calls are left out because Next cuts off, at 10 MB, any body that passes through middleware.
  matcher: ['/', '/((?!hrmserver/|_next/static/).*)'],
};

export async function middleware(request: NextRequest): Promise<Response> {
  const path = pathOf(request);
  if (isNotAPage(path)) {
    return NextResponse.next({ headers: { 'content-security-policy': frameAncestors(path) } });
  }

  const { central, existing } = portalSettings();
  if (central && path === RETURN_PAGE && !/^\?error=\w+$/.test(request.nextUrl.search)) {
    return onOwnOrigin(request, await finishCentralSignOn(request, central));
  }
  const moved = existing && movedAddress(existing.shown, path, request.nextUrl.search);
  if (moved) return redirect(request, BASE_PATH + moved);

  const session = await readSession(request.headers);
  if (session && path === '/login') return leaveLoginPage(request, session);
  if (session || isExemptPage(path)) return showPage(request);
  // No sign-in page can be framed, so the embedded screen offers a popup instead.
  if (path === EMBED_PATH && isEmbedded(request.nextUrl.searchParams, request.headers)) {
    return showPage(request);
  }

  const cookies = isVisit(request) ? rememberCookies(BASE_PATH + addressOf(request)) : [];
  return withCookies(redirect(request, signInAddress()), cookies);
}

/** A seal outlives its session. Sending such a visitor home would send them back here for ever. */
async function leaveLoginPage(request: NextRequest, session: Session): Promise<NextResponse> {
  try {
    if (await userIdOf(session, request.headers)) return redirect(request, `${BASE_PATH}/`);
    return withCookies(showPage(request), endSessionCookies(request.headers));
  } catch {
    return showPage(request);
  }
}

function showPage(request: NextRequest): NextResponse {
  const path = pathOf(request);
  const nonce = btoa(crypto.randomUUID());
  const headers = new Headers(request.headers);
  headers.set(NONCE_HEADER, nonce);
  headers.set(ADDRESS_HEADER, addressOf(request));
  // Next reads the nonce for its own scripts from this request header.
  headers.set('content-security-policy', contentPolicy(nonce, path));
  return NextResponse.next({ request: { headers }, headers: pageHeaders(nonce, path) });
}

function redirect(request: NextRequest, address: string): NextResponse {
  const headers = { 'cache-control': 'private, no-store' };
  return NextResponse.redirect(new URL(address, request.url), { headers });
}

/** Middleware may redirect only to a whole address. */
function onOwnOrigin(request: NextRequest, response: Response): Response {
  response.headers.set(
    'location',
    new URL(response.headers.get('location') ?? '', request.url).href,
  );
  return response;
}

function pathOf({ nextUrl }: NextRequest): string {
  return nextUrl.pathname.replace(/(?<=.)\/$/, '');
}

function addressOf({ nextUrl }: NextRequest): string {
  return nextUrl.pathname + nextUrl.search;
}

/** A missing image or a prefetch must not replace the address that the person asked for. */
function isVisit({ method, headers }: NextRequest): boolean {
  const isPart = /^(image|audio|video|text\/css)\b/.test(headers.get('accept') ?? '');
  const isDocument = ['document', 'iframe', null].includes(headers.get('sec-fetch-dest'));
  return method === 'GET' && isDocument && !isPart;
}

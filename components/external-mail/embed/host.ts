export const SOURCE = 'hrm-mail';

/** The first two go to every host. The others go only to `embed.js`, which asks for them. */
export type Signal = 'clickOk' | 'closeDialog' | 'ready' | 'needsWindow' | 'signedIn';

export function isFramed(): boolean {
  return window.parent !== window;
}

/** The host's origin, where the browser tells it. */
function hostOrigin(): string | undefined {
  const address = window.location.ancestorOrigins?.[0] ?? document.referrer;
  return URL.canParse(address) ? new URL(address).origin : undefined;
}

/**
 * Posts to the page that framed or opened this one, if its origin is listed or ours. The browser
 * delivers a message only when its target origin is the host's, so a wrong guess reaches nobody.
 */
export function tellHost(type: Signal, listed: string[]): void {
  const host = isFramed() ? window.parent : (window.opener as Window | null);
  const allowed = [...new Set([...listed, window.location.origin])];
  const known = hostOrigin();
  const isKnown = known !== undefined && (isFramed() || known !== window.location.origin);
  for (const origin of isKnown ? allowed.filter((one) => one === known) : allowed) {
    host?.postMessage({ source: SOURCE, type }, origin);
  }
}

/** The signal in a message from a window of this portal that we opened. */
export function signalFrom(opened: Window | null, event: MessageEvent): Signal | undefined {
  const data = event.data as { source?: string; type?: Signal } | null;
  const isOurs = opened && event.source === opened && event.origin === window.location.origin;
  return isOurs && data?.source === SOURCE ? data.type : undefined;
}

/** A frame that can't keep a cookie like the session's is not sent the session's either. */
export function areCookiesWithheld(): boolean {
  if (!isFramed()) return false;
  const name = 'HRM-FRAME-PROBE';
  try {
    document.cookie = `${name}=1; path=/; samesite=lax`;
    const isKept = document.cookie.includes(name);
    document.cookie = `${name}=; path=/; samesite=lax; max-age=0`;
    return !isKept;
  } catch {
    return true;
  }
}

import { FONT_FAMILY, theme } from '../theme';
import { API_PREFIX, BASE_PATH, PORTAL_API_PREFIX } from '@/lib/common/paths';

export interface FramedDocument {
  html: string;
  hasRemoteImages: boolean;
}

const NEVER_SHOWN = 'script, meta, base, link, iframe, frame, object, embed, svg, math, noscript';
const LINK_SCHEMES = /^(https?:|mailto:|tel:)/i;
const PLAIN_ORIGIN = /^https?:\/\/[\w.-]+(:\d+)?$/;
const CSS_URL = /url\(\s*['"]?([^'")\s]+)/gi;

/** HTML that sets any colour of its own was made for a white page, and may be unreadable on ours. */
const SETS_COLOR = /(color|background[\w-]*|text)\s*[:=]|<img/i;

function colorsOf(scheme: 'light' | 'dark'): string {
  const palette = theme.colorSchemes[scheme]?.palette;
  return `
    html { color-scheme: ${scheme}; background: ${palette?.background.paper}; color: ${palette?.text.primary}; }
    a { color: ${palette?.primary.main}; }`;
}

const STYLE = `
  body { margin: 12px; font: 14px/1.65 ${FONT_FAMILY}; overflow-wrap: break-word; }
  img { max-width: 100%; }
  pre { white-space: pre-wrap; }
  blockquote { margin: 8px 0; padding-left: 12px; border-left: 2px solid #8886; }`;

function parseUrl(text: string | null | undefined): URL | undefined {
  try {
    return new URL(text ?? '', location.origin);
  } catch {
    return undefined;
  }
}

/** A policy that admits `http://host` or `http://host:443` admits `https://host` with it. */
function isOurs({ hostname, port }: URL): boolean {
  return hostname === location.hostname && ['', '80', '443', location.port].includes(port);
}

/** The origins that its pictures come from. Ours is never one: it would get the cookie. */
function remoteOrigins(parsed: Document): string[] {
  const styles = [...parsed.querySelectorAll('style, [style]')].map(
    (element) => element.getAttribute('style') ?? element.textContent,
  );
  const urls = [
    ...[...parsed.querySelectorAll('img[src], [background]')].map(
      (element) => element.getAttribute('src') ?? element.getAttribute('background'),
    ),
    ...[...styles.join(' ').matchAll(CSS_URL)].map((match) => match[1]),
  ];
  const origins = urls.flatMap((text) => {
    const url = parseUrl(text);
    return url && !isOurs(url) && PLAIN_ORIGIN.test(url.origin) ? [url.origin] : [];
  });
  return [...new Set(origins)];
}

const GREY_BOX = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" style="background:#8882"/>')}`;

/** For looks alone, in place of the sign for a broken picture. It is the policy that holds them. */
function holdPictures(parsed: Document, origins: string[]): void {
  for (const image of parsed.querySelectorAll('img[src]')) {
    const origin = parseUrl(image.getAttribute('src'))?.origin ?? '';
    if (origins.includes(origin)) image.setAttribute('src', GREY_BOX);
  }
}

/**
 * Wraps HTML for a sandboxed frame. An existing server may not have sanitised it, so the
 * policy here allows nothing but inline styles, stored files, and remote pictures once asked for.
 */
export function framedDocument(
  content: string,
  { showRemote, isDark }: { showRemote: boolean; isDark: boolean },
): FramedDocument {
  // A parsed document is inert: it runs nothing and loads nothing.
  const parsed = new DOMParser().parseFromString(content, 'text/html');
  parsed.querySelectorAll(NEVER_SHOWN).forEach((element) => element.remove());
  for (const link of parsed.querySelectorAll('a, area')) {
    if (!LINK_SCHEMES.test(link.getAttribute('href')?.trim() ?? '')) link.removeAttribute('href');
    link.setAttribute('target', '_blank');
    link.setAttribute('rel', 'noopener noreferrer');
  }
  for (const image of parsed.querySelectorAll('img[src]')) {
    const url = parseUrl(image.getAttribute('src'));
    if (url && isOurs(url) && url.pathname.startsWith(`${API_PREFIX}/`)) {
      image.setAttribute('src', BASE_PATH + url.pathname + url.search);
    }
  }

  const remote = remoteOrigins(parsed);
  if (!showRemote) holdPictures(parsed, remote);
  const stored = `${location.origin}${PORTAL_API_PREFIX}/storage/`;
  const policy = [
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    `img-src data: ${stored} ${showRemote ? remote.join(' ') : ''}`,
    "form-action 'none'",
    "base-uri 'none'",
  ].join('; ');
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="referrer" content="no-referrer">',
    `<style>${colorsOf(isDark && !SETS_COLOR.test(content) ? 'dark' : 'light')}${STYLE}</style>`,
  ].join('');

  return {
    html: `<!doctype html><html><head>${head}${parsed.head.innerHTML}</head>${parsed.body.outerHTML}</html>`,
    hasRemoteImages: remote.length > 0,
  };
}

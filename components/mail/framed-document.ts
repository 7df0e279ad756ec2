import { FONT_FAMILY } from '@/components/ui/theme';
import { API_PREFIX, PORTAL_API_PREFIX } from '@/lib/common/paths';

export interface FramedDocument {
  html: string;
  hasRemoteImages: boolean;
}

const NEVER_SHOWN = 'script, meta, base, link, iframe, frame, object, embed, svg, math, noscript';
const LINK_SCHEMES = /^(https?:|mailto:|tel:)/i;
const CSS_URL = /url\(\s*['"]?([^'")\s]+)/gi;

const STYLE = `
  html { color-scheme: light; background: #fff; color: #1f2329; }
  body { margin: 12px; font: 14px/1.65 ${FONT_FAMILY}; overflow-wrap: break-word; }
  img { max-width: 100%; }
  pre { white-space: pre-wrap; }
  a { color: #0a64c2; }
  blockquote { margin: 8px 0; padding-left: 12px; border-left: 2px solid #d0d3d9; }`;

/** The origins that the mail's pictures come from. Ours is never one: it would get the cookie. */
function remoteOrigins(mail: Document): string[] {
  const styles = [...mail.querySelectorAll('style, [style]')].map(
    (element) => element.getAttribute('style') ?? element.textContent,
  );
  const urls = [
    ...[...mail.querySelectorAll('img[src], [background]')].map(
      (element) => element.getAttribute('src') ?? element.getAttribute('background'),
    ),
    ...[...styles.join(' ').matchAll(CSS_URL)].map((match) => match[1]),
  ];
  const origins = urls.flatMap((text) => {
    if (!text || !URL.canParse(text, location.origin)) return [];
    const { origin, host } = new URL(text, location.origin);
    return host !== location.host && /^https?:\/\/[\w.-]+(:\d+)?$/.test(origin) ? [origin] : [];
  });
  return [...new Set(origins)];
}

/**
 * Wraps a mail's HTML for a sandboxed frame. An existing server may not have sanitised it, so the
 * policy here allows nothing but inline styles, stored files, and remote pictures once asked for.
 */
export function framedDocument(content: string, showRemote: boolean): FramedDocument {
  // A parsed document is inert: it runs nothing and loads nothing.
  const mail = new DOMParser().parseFromString(content, 'text/html');
  mail.querySelectorAll(NEVER_SHOWN).forEach((element) => element.remove());
  for (const link of mail.querySelectorAll('a, area')) {
    if (!LINK_SCHEMES.test(link.getAttribute('href')?.trim() ?? '')) link.removeAttribute('href');
    link.setAttribute('target', '_blank');
    link.setAttribute('rel', 'noopener noreferrer');
  }
  for (const image of mail.querySelectorAll(`img[src^="${API_PREFIX}/"]`)) {
    const rest = image.getAttribute('src')?.slice(API_PREFIX.length);
    image.setAttribute('src', PORTAL_API_PREFIX + rest);
  }

  const remote = remoteOrigins(mail);
  const stored = `${location.origin}${PORTAL_API_PREFIX}/storage/file/`;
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
    `<style>${STYLE}</style>`,
  ].join('');

  return {
    html: `<!doctype html><html><head>${head}${mail.head.innerHTML}</head>${mail.body.outerHTML}</html>`,
    hasRemoteImages: remote.length > 0,
  };
}

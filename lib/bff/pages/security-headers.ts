import { frameAncestors } from './embedding';

export function contentPolicy(nonce: string, path: string): string {
  // React's development build uses eval to rebuild stack traces.
  const evalInDevelopment = process.env.NODE_ENV === 'development' ? " 'unsafe-eval'" : '';
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${evalInDevelopment}`,
    "style-src 'self' 'unsafe-inline'",
    // The frame that shows a mail inherits this policy, and its reader may ask for remote images.
    "img-src 'self' data: blob: http: https:",
    "font-src 'self' data:",
    "media-src 'self' blob:",
    // A menu entry may show any site in a tab. A mail's own policy forbids frames inside it.
    "frame-src 'self' http: https:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    frameAncestors(path),
  ].join('; ');
}

export function pageHeaders(nonce: string, path: string): Record<string, string> {
  return {
    'content-security-policy': contentPolicy(nonce, path),
    'cache-control': 'private, no-store',
    // Addresses hold reset links and search words, which no other site should learn.
    'referrer-policy': 'same-origin',
    'x-content-type-options': 'nosniff',
  };
}

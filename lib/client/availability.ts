import type { Call } from '@/lib/contract/call';

// The same for every user of one portal, so a module variable is safe while rendering on the server.
let isBundled = true;

export function setServerKind(bundled: boolean): void {
  isBundled = bundled;
}

/** False for what only the bundled server has, when the portal stands before another one. */
export function isOffered(feature: Partial<Pick<Call, 'bundledOnly'>>): boolean {
  return isBundled || !feature.bundledOnly;
}

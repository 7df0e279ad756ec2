import type { ExistingServer } from '@/lib/common/existing-server';
import { hasPermission, type Rights } from '@/lib/common/permissions';

// The same for every user of one portal, so a module variable is safe while rendering on the server.
let existing: ExistingServer | undefined;

/** With nothing, the server is the bundled one. */
export function setServerKind(server: ExistingServer | undefined): void {
  existing = server;
}

/** A call, a screen, or any part of one. */
interface Feature {
  bundledOnly?: boolean;
  method?: string;
  path?: string;
}

/** False for what a company's own server lacks, when the portal stands before one. */
export function isOffered({ bundledOnly, method, path = '' }: Feature): boolean {
  if (!existing) return true;
  return !bundledOnly && !existing.withheld.includes(method ? `${method} ${path}` : path);
}

/** Where such a server's name for a permission is unknown, the control shows and the server decides. */
export function mayTry(rights: Rights, permission: string): boolean {
  const name = existing ? existing.permissions[permission] : permission;
  return name === undefined || hasPermission(rights, [name]);
}

/** Such a server's ids are its own affair: any text, or a number too long for the bundled one. */
export function isServersOwnId(name: unknown, value: unknown): boolean {
  return Boolean(existing && value) && /^id$|Id$/.test(String(name));
}

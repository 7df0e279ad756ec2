import type { Screen } from '@/components/ui/screen';

export const HOME = '/index';
export const NOT_FOUND = '/404';
export const NOT_YOURS = '/401';
const FINANCE_START = '/financeApprove/reimbursement';
const REFRESH_PREFIX = '/redirect/';

export interface Match {
  screen: Screen;
  params: Record<string, string>;
  /** The screen's own path, even when it was reached by an alias. */
  screenPath: string;
}

export interface Destination extends Match {
  /** Addresses with the same key share a tab. */
  key: string;
  address: string;
  /** The tab is to start afresh. */
  isRefresh: boolean;
}

export function splitAddress(address: string): [path: string, search: string] {
  const [path = '', ...search] = address.split('?');
  return [path.replace(/(.)\/+$/, '$1'), search.join('?')];
}

export function joinAddress(path: string, search: string): string {
  return search ? `${path}?${search}` : path;
}

function paramsOf(pattern: string, path: string): Record<string, string> | undefined {
  if (!pattern.includes('{')) return pattern === path ? {} : undefined;
  const literal = pattern.replace(/[.*+?^$()|[\]\\]/g, '\\$&');
  const expression = new RegExp(`^${literal.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
  const match = expression.exec(path);
  if (!match) return undefined;
  try {
    const entries = Object.entries(match.groups ?? {});
    return Object.fromEntries(entries.map(([name, text]) => [name, decodeURIComponent(text)]));
  } catch {
    return undefined;
  }
}

export function matchScreen(screens: Screen[], path: string): Match | undefined {
  for (const screen of screens) {
    for (const pattern of [screen.path, ...(screen.aliases ?? [])]) {
      const params = paramsOf(pattern, path);
      const rules = Object.entries(screen.pattern ?? {});
      if (!params || rules.some(([name, rule]) => !rule.test(params[name] ?? ''))) continue;
      const screenPath = screen.path.replace(
        /\{(\w+)\}/g,
        (_all, name: string) => params[name] ?? '',
      );
      return { screen, params, screenPath };
    }
  }
  return undefined;
}

/** Finance starts on its approvals, where its menu has them. */
export function startPath(isFinance: boolean, menuPaths: string[]): string {
  return isFinance && menuPaths.includes(FINANCE_START) ? FINANCE_START : HOME;
}

/** Where an address leads for someone whose menu has these paths. */
export function resolveAddress(
  screens: Screen[],
  menuPaths: string[],
  address: string,
  start = HOME,
): Destination {
  const go = (next: string): Destination => resolveAddress(screens, menuPaths, next, start);
  const [path, search] = splitAddress(address);
  if (path === '/' || path === '') return go(joinAddress(start, search));
  if (path.startsWith(REFRESH_PREFIX)) {
    return { ...go(address.slice(REFRESH_PREFIX.length - 1)), isRefresh: true };
  }

  const match = matchScreen(screens, path);
  if (!match) return go(NOT_FOUND);
  const { screen, screenPath } = match;
  const isInMenu = menuPaths.some(
    (listed) => matchScreen([screen], listed)?.screenPath === screenPath,
  );
  if (screen.access !== 'signedIn' && !isInMenu) return go(NOT_YOURS);

  const instead = screen.redirect?.(menuPaths);
  if (instead) return go(joinAddress(instead, search));

  const query = new URLSearchParams(search);
  const key = [screenPath, ...(screen.tabQuery ?? []).map((name) => query.get(name))].join('\n');
  return { ...match, key, address: joinAddress(path, search), isRefresh: false };
}

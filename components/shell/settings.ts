import { BASE_PATH } from '@/lib/common/paths';

/** A cookie rather than local storage, so that the page arrives already laid out. */
export const SETTINGS_COOKIE = 'HRM-LAYOUT';

export interface Settings {
  /** As `#rrggbb`. */
  theme: string;
  sideTheme: 'theme-dark' | 'theme-light';
  size: 'small' | 'medium' | 'large';
  topNav: boolean;
  tagsView: boolean;
  fixedHeader: boolean;
  sidebarLogo: boolean;
  dynamicTitle: boolean;
  hideMenu: boolean;
  /** Records the variant in use. The person's roles decide it. */
  applicationType: 'staff' | 'finance';
  sidebarFolded: boolean;
  /** The directories that the person opened or closed, oldest first. */
  directories: [key: string, isOpen: boolean][];
}

export const DEFAULT_SETTINGS: Settings = {
  theme: '#1890ff',
  sideTheme: 'theme-light',
  size: 'medium',
  topNav: false,
  tagsView: true,
  fixedHeader: true,
  sidebarLogo: true,
  dynamicTitle: false,
  hideMenu: false,
  applicationType: 'staff',
  sidebarFolded: false,
  directories: [],
};

/** Keeps the cookie well under its 4 kB. */
const MOST_DIRECTORIES = 40;

const TEXT_RULES: Record<string, RegExp> = {
  theme: /^#[0-9a-f]{6}$/i,
  sideTheme: /^theme-(dark|light)$/,
  size: /^(small|medium|large)$/,
  applicationType: /^(staff|finance)$/,
};

function isValid(name: string, value: unknown): boolean {
  if (name === 'directories') {
    const isChoice = (item: unknown): boolean =>
      Array.isArray(item) && typeof item[0] === 'string' && typeof item[1] === 'boolean';
    return Array.isArray(value) && value.every(isChoice);
  }
  const rule = TEXT_RULES[name];
  return rule ? typeof value === 'string' && rule.test(value) : typeof value === 'boolean';
}

/** A setting that is missing or damaged takes its default, and the others stand. */
export function parseSettings(json = '{}'): Settings {
  try {
    const stored = JSON.parse(json) as Record<string, unknown>;
    const valid = Object.keys(DEFAULT_SETTINGS).filter((name) => isValid(name, stored[name]));
    return {
      ...DEFAULT_SETTINGS,
      ...Object.fromEntries(valid.map((name) => [name, stored[name]])),
    };
  } catch {
    return DEFAULT_SETTINGS;
  }
}

export function storeSettings(settings: Settings): void {
  const year = 365 * 24 * 60 * 60;
  const value = encodeURIComponent(JSON.stringify(settings));
  document.cookie = `${SETTINGS_COOKIE}=${value}; path=${BASE_PATH}; max-age=${year}; samesite=lax`;
}

/** What the browser holds now, which another window may have changed. */
export function storedSettings(): Settings | undefined {
  const value = new RegExp(`(?:^|; )${SETTINGS_COOKIE}=([^;]*)`).exec(document.cookie)?.[1];
  try {
    return value ? parseSettings(decodeURIComponent(value)) : undefined;
  } catch {
    return undefined;
  }
}

/** A short stand-in for a directory's path, which may be long and Chinese. */
export function directoryKey(path: string): string {
  let hash = 0;
  for (let at = 0; at < path.length; at++) hash = (hash * 31 + path.charCodeAt(at)) >>> 0;
  return hash.toString(36);
}

export function withDirectory(
  directories: Settings['directories'],
  key: string,
  isOpen: boolean,
): Settings['directories'] {
  const others = directories.filter(([other]) => other !== key);
  return [...others.slice(1 - MOST_DIRECTORIES), [key, isOpen]];
}

import type { Text } from '@/lib/common/locale';
import type { Menu } from './tables';

const MOST_LEVELS = 6;

/** Without these, an administrator could not undo a change. */
const ESSENTIAL_KEYS = ['home', 'system.role', 'system.menu'];

export interface Fault {
  field: 'parentId' | 'hidden' | 'variant';
  text: Text;
}

/** The entry after those above it. In a loop it ends where it would repeat. */
export function lineOf(all: Menu[], entry: Menu): Menu[] {
  const line = [entry];
  for (;;) {
    const parent = all.find(({ id }) => id === line[0]?.parentId);
    if (!parent || line.includes(parent)) return line;
    line.unshift(parent);
  }
}

/** The path by which the console finds a page's screen. */
export function fullPathOf(all: Menu[], entry: Menu): string {
  return lineOf(all, entry).reduce(
    (above, { path }) => (path.startsWith('/') ? path : `${above}/${path}`),
    '',
  );
}

/** What is wrong with the menu, looking at the entry that has changed and all that is under it. */
export function faultIn(all: Menu[], changed: Menu): Fault | undefined {
  const lines = all.map((entry) => lineOf(all, entry)).filter((line) => line.includes(changed));
  return faultInPlace(all, changed) ?? lines.map(faultInLine).find(Boolean);
}

function faultInPlace(all: Menu[], entry: Menu): Fault | undefined {
  const field = 'parentId';
  const parent = all.find(({ id }) => id === entry.parentId);
  if (entry.type === 'button') {
    if (parent && parent.type !== 'directory' && parent.type !== 'button') return undefined;
    const text = {
      zh: '按钮必须放在页面、链接或内嵌页下',
      en: 'A button goes under a page, link or frame',
    };
    return { field, text };
  }
  if (entry.parentId !== null && parent?.type !== 'directory') {
    return { field, text: { zh: '上级必须是一个目录', en: 'Its parent must be a directory' } };
  }
  if (lineOf(all, entry)[0]?.parentId === null) return undefined;
  const text = { zh: '目录不能放到自己或自己的下级里', en: 'A directory cannot go inside itself' };
  return { field, text };
}

function faultInLine(line: Menu[]): Fault | undefined {
  const entry = line.at(-1);
  if (!entry || entry.type === 'button') return undefined;
  const [zh, en] = [entry.title, entry.titleEn || entry.title];
  const variants = new Set(line.map(({ variant }) => variant).filter((one) => one !== 'both'));
  const isHidden = line.some(({ hidden }) => hidden);

  if (line.length > MOST_LEVELS) {
    const text = {
      zh: `菜单最多 ${MOST_LEVELS} 层`,
      en: `The menu has at most ${MOST_LEVELS} levels`,
    };
    return { field: 'parentId', text };
  }
  if (ESSENTIAL_KEYS.includes(entry.key ?? '') && (isHidden || variants.size > 0)) {
    const text = {
      zh: `“${zh}”必须在两种界面中都保持可见，否则管理员可能无法撤销改动`,
      en: `"${en}" must stay visible in both variants, or an administrator might not be able to undo this`,
    };
    return { field: isHidden ? 'hidden' : 'variant', text };
  }
  if (variants.size < 2) return undefined;
  const text = {
    zh: `“${zh}”和它的上级目录属于不同的界面，这样谁都打不开它`,
    en: `"${en}" and a directory above it are in different variants, so nobody could open it`,
  };
  return { field: 'variant', text };
}

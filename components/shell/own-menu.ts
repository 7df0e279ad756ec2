import { createContext, use } from 'react';
import type { Arrangement } from './arrangement';
import type { MenuEntry } from './menu';

export const ARRANGE_MENU = '/definitionMenu/index';

export interface OwnMenu {
  /** All that the person may open, in the server's order. */
  menu: MenuEntry[];
  arrangement: Arrangement;
}

export const OwnMenuContext = createContext<OwnMenu | undefined>(undefined);

export function useOwnMenu(): OwnMenu {
  const own = use(OwnMenuContext);
  if (!own) throw new Error('useOwnMenu works only inside the console');
  return own;
}

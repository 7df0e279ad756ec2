import type { ComponentType } from 'react';
import type { Text } from '@/lib/common/locale';

/** One entry of a feature's `screens.ts`. */
export interface Screen {
  /** `{name}` matches one segment. The user's menu must hold this path, unless `access` is set. */
  path: string;
  /** What a segment must look like, where not any will do. */
  pattern?: Record<string, RegExp>;
  /** Other paths that open the same tab. */
  aliases?: string[];
  /** Made with `next/dynamic`, so that its code loads when it is first opened. */
  component: ComponentType;
  access?: 'signedIn';
  /** For when the menu gives none. */
  title?: Text;
  /** The search offers it by that title, though no menu lists it. */
  isSearchable?: boolean;
  /** Query parameters that tell one tab of this screen from another. */
  tabQuery?: string[];
  /** Another address to open instead, chosen from the paths in the user's menu. */
  redirect?: (menuPaths: string[]) => string | undefined;
  /** For a screen outside the menu: the path of the entry to mark while it is in front. */
  activeMenu?: string;
  /** A hook that gives the number beside its menu entry, such as an inbox's unread mail. */
  useCount?: (params: Record<string, string>) => number | undefined;
  bundledOnly?: boolean;
}

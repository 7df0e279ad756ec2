import { useState } from 'react';
import type { Item } from './items';

export interface Selection {
  items: Item[];
  has: (item: Item) => boolean;
  set: (items: Item[]) => void;
  /** With `isRange`, everything from the last one toggled is added too. */
  toggle: (item: Item, isRange?: boolean) => void;
}

/** It empties when `scope`, which names the list, changes. */
export function useSelection(list: Item[], scope: string): Selection {
  const [state, setState] = useState({ scope, ids: [] as string[], anchor: '' });
  if (state.scope !== scope) setState({ scope, ids: [], anchor: '' });
  const has = ({ id }: Item): boolean => state.ids.includes(id);
  const items = list.filter(has);
  const set = (next: Item[], anchor = next[0]?.id ?? ''): void =>
    setState({ scope, ids: next.map(({ id }) => id), anchor });
  return {
    items,
    has,
    set,
    toggle(item, isRange) {
      const [from, to] = [list.findIndex(({ id }) => id === state.anchor), list.indexOf(item)];
      if (isRange && from >= 0)
        set([...items, ...list.slice(Math.min(from, to), Math.max(from, to) + 1)], item.id);
      else set(has(item) ? items.filter((one) => one !== item) : [...items, item], item.id);
    },
  };
}

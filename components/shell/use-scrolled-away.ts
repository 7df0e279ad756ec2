import { useState, type UIEvent } from 'react';

/**
 * Whether the active tab is scrolled down, so that bars of this height may give way to it. Each
 * tab scrolls by itself, so the bars can't simply move with the page.
 */
export function useScrolledAway(
  activeKey: string,
  height: number,
): [isAway: boolean, onScroll: (event: UIEvent) => void] {
  const [scrolledKey, setScrolledKey] = useState<string>();
  const onScroll = ({ target }: UIEvent): void => {
    const scroller = target as Element;
    if (scroller.closest('.MuiModal-root, .MuiPopper-root')) return;
    // With less to scroll than the bars free, their going would bring it to the top and them back.
    const hasRoom = scroller.scrollHeight - scroller.clientHeight > height;
    if (scroller.scrollTop === 0) setScrolledKey(undefined);
    else if (hasRoom) setScrolledKey(activeKey);
  };
  return [scrolledKey === activeKey, onScroll];
}

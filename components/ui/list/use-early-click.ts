import { useEffect, type RefObject } from 'react';

/**
 * Rows come with the page, before the script that opens them. A click in between does nothing but
 * leave the focus on its row, with no ring since no key put it there. So that row is opened now.
 */
export function useEarlyClick(rows: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    rows.current?.querySelector<HTMLElement>('[data-opens]:focus:not(:focus-visible)')?.click();
  }, [rows]);
}

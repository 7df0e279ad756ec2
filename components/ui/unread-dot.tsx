import type { ReactNode } from 'react';

const DOT = { flexShrink: 0, width: 7, height: 7, borderRadius: '50%' };

/** Keeps its room when there is nothing to mark, so that titles line up. */
export function UnreadDot({ isUnread, label }: { isUnread: boolean; label: string }): ReactNode {
  if (!isUnread) return <span style={DOT} />;
  const style = { ...DOT, background: 'var(--mui-palette-primary-main)' };
  return <span role="img" aria-label={label} style={style} />;
}

import GlobalStyles from '@mui/material/GlobalStyles';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { createPortal } from 'react-dom';

const STYLES = {
  '.printed': { display: 'none' },
  '@media print': {
    'body > :not(.printed)': { display: 'none !important' },
    'html, body': {
      height: 'auto !important',
      overflow: 'visible !important',
      background: '#fff !important',
    },
    '.printed': { display: 'grid', gap: 16, printColorAdjust: 'exact' },
    '.printed button': { display: 'none' },
    '.printed li, .printed tr': { breakInside: 'avoid' },
    '@page': { margin: '18mm' },
  },
};

/** Prints its children alone, in the light theme, as soon as it is rendered. */
export function Print({
  onDone,
  children,
}: {
  onDone: () => void;
  children: ReactNode;
}): ReactNode {
  const done = useEffectEvent(onDone);
  useEffect(() => {
    const end = (): void => done();
    addEventListener('afterprint', end);
    const frame = requestAnimationFrame(() => print());
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener('afterprint', end);
    };
  }, []);
  return createPortal(
    <div
      className="printed"
      data-theme="light"
      style={{ color: 'var(--mui-palette-text-primary)' }}
    >
      <GlobalStyles styles={STYLES} />
      {children}
    </div>,
    document.body,
  );
}

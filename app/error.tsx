'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';

// This file's script goes with every page, so it holds as little as it can.
const Crashed = dynamic(() =>
  import('@/components/shell/screen-boundary').then((module) => module.Crashed),
);

/** For a crash outside any tab: in the shell itself, or on a public page. */
export default function PageError({ error }: { error: Error }): ReactNode {
  return <Crashed error={error} onRetry={() => location.reload()} />;
}

'use client';

import type { ReactNode } from 'react';
import { Crashed } from '@/components/shell/screen-boundary';

/** For a crash outside any tab: in the shell itself, or on a public page. */
export default function PageError({ error }: { error: Error }): ReactNode {
  return <Crashed error={error} onRetry={() => location.reload()} />;
}

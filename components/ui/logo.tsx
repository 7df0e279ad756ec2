import type { ReactNode } from 'react';
import { BRAND } from './theme';

export const PRODUCT_NAME = 'HRM Portal';

export function Logo({ size = 24 }: { size?: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 32 32" aria-hidden>
      <rect width="32" height="32" rx="8" fill={BRAND} />
      <path
        d="M10.5 9v14m11-14v14m-11-7h11"
        stroke="#fff"
        strokeWidth="3.4"
        strokeLinecap="round"
      />
    </svg>
  );
}

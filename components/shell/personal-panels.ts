import dynamic from 'next/dynamic';
import type { ComponentType } from 'react';

/** What the features above the organisation add to the personal centre: a `Panel` each. */
export const PERSONAL_PANELS: Record<string, ComponentType> = {
  greetings: dynamic(() =>
    import('@/components/greetings/own-opt-out').then((module) => module.OwnOptOut),
  ),
};

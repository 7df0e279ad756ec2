import dynamic from 'next/dynamic';
import type { ComponentType } from 'react';

/**
 * What needs this person today, most pressing first. A feature joins by adding its component here,
 * which renders any number of cards, each linking to the work, and none when it has nothing to say.
 */
export const HOME_CARDS: Record<string, ComponentType> = {
  mail: dynamic(() => import('@/components/mail/public').then((module) => module.UnreadCards)),
};

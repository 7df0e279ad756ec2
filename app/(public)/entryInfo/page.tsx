import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { EntryInfo } from '@/components/onboarding/hire/entry-info';

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default function EntryInfoPage(): ReactNode {
  return <EntryInfo />;
}

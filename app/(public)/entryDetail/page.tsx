import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { EntryDetail } from '@/components/onboarding/hire/entry-detail';

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default function EntryDetailPage(): ReactNode {
  return <EntryDetail />;
}

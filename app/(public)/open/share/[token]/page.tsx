import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { LinkPage } from '@/components/disk/link-page';

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default async function SharePage(props: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  return <LinkPage token={(await props.params).token} />;
}

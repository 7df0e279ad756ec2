import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { BlankPage } from '@/components/contracts/signing/blank-page';

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default async function LinkedBlankPage(props: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  return <BlankPage source={{ token: (await props.params).token }} />;
}

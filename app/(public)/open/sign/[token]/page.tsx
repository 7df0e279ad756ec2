import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SignPage } from '@/components/contracts/signing/sign-page';

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default async function LinkedSignPage(props: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  return <SignPage source={{ token: (await props.params).token }} />;
}

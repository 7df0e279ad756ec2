import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { EntryLogin } from '@/components/onboarding/hire/entry-login';

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default async function EntryLoginPage(props: {
  searchParams: Promise<{ token?: string | string[] }>;
}): Promise<ReactNode> {
  const [token = ''] = [(await props.searchParams).token].flat();
  return <EntryLogin token={token} />;
}

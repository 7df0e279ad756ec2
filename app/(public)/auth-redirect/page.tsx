import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { SignOnFailure } from '@/components/session/sign-on-failure';
import { requestParameter } from '../../request-context';

export default async function AuthRedirectPage(): Promise<ReactNode> {
  const error = await requestParameter('error');
  if (!error) redirect('/');
  return <SignOnFailure error={error} />;
}

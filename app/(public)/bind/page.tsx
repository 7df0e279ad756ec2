import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { Bind } from '@/components/session/bind';
import { lastLoginName, pendingBindName } from '@/lib/bff/cookies';

export default async function BindPage(): Promise<ReactNode> {
  const identity = await pendingBindName();
  if (identity === undefined) redirect('/auth-redirect?error=expired');
  return <Bind identity={identity} lastLoginName={(await lastLoginName()) ?? ''} />;
}

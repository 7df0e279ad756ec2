import type { ReactNode } from 'react';
import { Login } from '@/components/session/login';
import { lastLoginName } from '@/lib/bff/cookies';

export default async function LoginPage(): Promise<ReactNode> {
  return <Login lastLoginName={(await lastLoginName()) ?? ''} />;
}

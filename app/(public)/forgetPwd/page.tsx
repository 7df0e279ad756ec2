import type { ReactNode } from 'react';
import { ForgotPassword } from '@/components/session/forgot-password';
import { lastLoginName } from '@/lib/bff/cookies';

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  return <ForgotPassword lastLoginName={(await lastLoginName()) ?? ''} />;
}

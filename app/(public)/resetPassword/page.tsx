import type { ReactNode } from 'react';
import { ResetPassword } from '@/components/session/reset-password';
import { requestParameter } from '../../request-context';

export default async function ResetPasswordPage(): Promise<ReactNode> {
  return <ResetPassword token={await requestParameter('token')} />;
}

import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { SignPage } from '@/components/contracts/signing/sign-page';
import { OWN_CONTRACTS_PATH } from '@/lib/contract/contracts';
import { requestParameter } from '../../../../request-context';

/** Outside the console, though the middleware asks for a session. */
export default async function OwnSignPage(): Promise<ReactNode> {
  const id = await requestParameter('id');
  if (!id) redirect(OWN_CONTRACTS_PATH);
  return <SignPage source={{ id }} />;
}

import type { ReactNode } from 'react';
import { SignedIn } from '@/components/external-mail/embed/signed-in';
import { NoSession } from '@/components/shell/no-session';
import { EMBED_SIGN_IN_PATH } from '@/lib/common/paths';
import { requestUser } from '../../../../request-context';

export default async function SignedInPage(): Promise<ReactNode> {
  return (await requestUser()) ? <SignedIn /> : <NoSession address={EMBED_SIGN_IN_PATH} />;
}

import type { ReactNode } from 'react';
import { Console } from '@/components/shell/console';
import { NoSession } from '@/components/shell/no-session';
import { FirstReplies } from '@/components/ui/first-replies';
import { requestAddress, requestSession, requestSettings, requestTicket } from '../request-context';

/** The console lives in the layout, which Next keeps mounted whatever the path below it. */
export default async function ConsoleLayout(props: { children: ReactNode }): Promise<ReactNode> {
  const [session, address] = await Promise.all([requestSession(), requestAddress()]);
  return (
    <FirstReplies ticket={await requestTicket()}>
      {session ? (
        <Console session={session} settings={await requestSettings()} address={address} />
      ) : (
        <NoSession address={address} />
      )}
      {props.children}
    </FirstReplies>
  );
}

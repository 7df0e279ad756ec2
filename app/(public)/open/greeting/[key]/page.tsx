import type { ReactNode } from 'react';
import { NoGreeting, OpenGreeting } from '@/components/greetings/open-greeting';
import { portalConfig } from '@/lib/bff/portal-config';
import { fetchEnvelope } from '@/lib/bff/server-call';
import { placeFields } from '@/lib/contract/place-fields';
import { Errno } from '@/lib/contract/errno';
import { getGreetingPage } from '@/lib/contract/greeting-plan';
import { readReply } from '@/lib/contract/read-reply';
import { requestLocale } from '../../../../request-context';

/** Whole in its HTML, so that it shows in a chat app's browser before any script has run. */
export default async function GreetingPage(props: {
  params: Promise<{ key: string }>;
}): Promise<ReactNode> {
  const { key } = await props.params;
  // An existing server has no such page, and nothing that it says is shown as HTML.
  if (portalConfig().existing || !/^\w{1,64}$/.test(key)) return <NoGreeting cause="gone" />;
  const { path } = placeFields(getGreetingPage, { key });
  const { errno, data } = await fetchEnvelope('GET', path, { locale: await requestLocale() });
  if (errno === Errno.ok) return <OpenGreeting page={readReply(getGreetingPage.reply, data)} />;
  return <NoGreeting cause={errno === Errno.notFound ? 'gone' : 'unavailable'} />;
}

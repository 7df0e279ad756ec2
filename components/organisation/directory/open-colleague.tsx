import type { ReactNode } from 'react';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';

const ColleagueCard = onDemand(async () => (await import('./colleague-card')).ColleagueCard);

/** The card of the colleague whose `id` is in the screen's address. */
export function OpenColleague(): ReactNode {
  const { query, setQuery } = useRoute();
  const openId = query.get('id');
  return openId && <ColleagueCard id={openId} onChoose={(id) => setQuery({ id })} />;
}

import type { ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { useCall } from '@/components/ui/use-call';
import { isZero, withSign } from '@/lib/common/money';
import { listBatches } from '@/lib/contract/claim-payments';
import { getClaimDesk } from '@/lib/contract/claims';
import { POLL_MS } from '../parts';
import { BatchList } from './batch-list';
import { ClaimList } from './claim-list';
import { useGuard, type Frame } from './frame';
import { deskMessages } from './messages';
import { ReviewQueue } from './review-queue';

const VIEWS = ['review', 'pay', 'batches', 'advances', 'all'] as const;

/** Finance's start page. */
export function Desk(): ReactNode {
  const [t, mayCall, guard] = [useMessages(deskMessages), useMayCall(), useGuard()];
  const { query, setQuery } = useRoute();
  const desk = useCall(getClaimDesk, {}, { pollMs: POLL_MS, withPage: true }).data;
  const views = VIEWS.filter((one) => one !== 'batches' || mayCall(listBatches));
  const view = views.find((one) => one === query.get('view')) ?? 'review';
  const countOf = (one: typeof view): string =>
    one !== 'advances' && one !== 'all' && desk?.[one] ? ` (${desk[one]})` : '';
  const show = (next: string): void =>
    setQuery({
      ...Object.fromEntries([...query.keys()].map((key) => [key, undefined])),
      view: next,
    });

  const frame: Frame = {
    title: t.title,
    summary: desk && !isZero(desk.payTotal) && t.payTotal(withSign(desk.payTotal)),
    banner: (
      <ListTabs
        value={view}
        views={views.map((value) => ({ value, label: t[value] + countOf(value) }))}
        onChange={(next) => guard.leave(() => show(next))}
      />
    ),
  };
  if (view === 'review') return <ReviewQueue frame={frame} guard={guard} />;
  if (view === 'batches') return <BatchList frame={frame} />;
  return <ClaimList key={view} frame={frame} view={view} entities={desk?.entities ?? []} />;
}

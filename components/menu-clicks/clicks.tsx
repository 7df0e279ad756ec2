import AdsClick from '@mui/icons-material/AdsClick';
import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { isOffered, mayTry } from '@/lib/client/availability';
import { clickGrouping, CLICKS_PERMISSION, exportClicks } from '@/lib/contract/menu-clicks';
import { ClickCounts } from './click-counts';
import { ClickRecords, type ClickPage } from './click-records';
import { clickMessages } from './messages';

export function Clicks(): ReactNode {
  const t = useMessages(clickMessages);
  const { query } = useRoute();
  const seesOthers = mayTry(useUser(), CLICKS_PERMISSION);
  // An existing server counts in its own one way.
  const views = [
    { value: 'menu', label: t.byMenu },
    { value: 'system', label: t.bySystem, bundledOnly: true },
    { value: 'user', label: t.byUser, bundledOnly: true },
    { value: 'day', label: t.byDay, bundledOnly: true },
    { value: 'records', label: t.records },
  ].filter(isOffered);
  const view = views.find(({ value }) => value === query.get('view'))?.value ?? 'menu';
  const page: ClickPage = {
    title: t.title,
    summary: !seesOthers && t.ownOnly,
    exportCall: exportClicks,
    empty: { icon: <AdsClick />, title: t.none, detail: t.noneDetail },
    banner: <ListTabs value={view} views={views.map(({ value, label }) => ({ value, label }))} />,
  };
  const { data: groupBy } = clickGrouping.safeParse(view);
  return groupBy ? (
    <ClickCounts key={groupBy} page={page} groupBy={groupBy} />
  ) : (
    <ClickRecords page={page} />
  );
}

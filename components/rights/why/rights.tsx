import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { ViewTabs } from '@/components/ui/view-tabs';
import { whyMessages } from './messages';
import { PersonRights } from './person-rights';
import { RightHolders } from './right-holders';

export function Rights(): ReactNode {
  const t = useMessages(whyMessages);
  const { query, setQuery } = useRoute();
  const view = query.get('view') === 'right' ? 'right' : 'person';
  return (
    <Page title={t.title} width={1000}>
      <ViewTabs
        value={view}
        views={[
          { value: 'person', label: t.byPerson },
          { value: 'right', label: t.byRight },
        ]}
        onChange={(next) => setQuery({ view: next })}
      />
      {view === 'person' ? <PersonRights /> : <RightHolders />}
    </Page>
  );
}

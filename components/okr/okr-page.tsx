import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useLinkTo, useRoute } from '@/components/ui/route';
import { Select } from '@/components/ui/select';
import { ViewTabs } from '@/components/ui/view-tabs';
import { BATCH_PATH } from '@/lib/contract/okr';
import { okrMessages } from './messages';
import { ObjectiveDialog, ObjectiveList } from './objective-list';
import { usePeriod, usePeriodOptions } from './parts';

const VIEWS = ['mine', 'team', 'top', 'archived'] as const;

export function OkrPage(): ReactNode {
  const [t, { query, setQuery }, linkTo, period] = [
    useMessages(okrMessages),
    useRoute(),
    useLinkTo(),
    usePeriod(),
  ];
  const periods = usePeriodOptions(period);
  const [isAdding, setAdding] = useState(false);
  const view = VIEWS.find((one) => one === query.get('view')) ?? 'mine';
  const actions = (
    <>
      <Select
        label={t.period}
        value={period}
        options={periods}
        onChange={(next) => setQuery({ period: next })}
      />
      <Button {...linkTo(`${BATCH_PATH}?period=${period}${view === 'team' ? '&view=team' : ''}`)}>
        {t.update}
      </Button>
      <AddButton onClick={() => setAdding(true)}>{t.add}</AddButton>
    </>
  );
  return (
    <Page title={t.title} actions={actions} width={960}>
      <ViewTabs
        value={view}
        views={VIEWS.map((value) => ({ value, label: t[value] }))}
        onChange={(next) => setQuery({ view: next })}
      />
      <ObjectiveList key={`${view} ${period}`} wanted={{ view, period }} />
      {isAdding && <ObjectiveDialog period={period} onClose={() => setAdding(false)} />}
    </Page>
  );
}

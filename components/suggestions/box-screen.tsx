import EditOutlined from '@mui/icons-material/EditOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { ViewTabs } from '@/components/ui/view-tabs';
import { listBoxes } from '@/lib/contract/suggestions';
import { FollowButton } from './follow-button';
import { suggestionMessages } from './messages';
import { BoxTerms, type SuggestionBox } from './parts';
import { SuggestionFeed, type View } from './suggestion-feed';

const ThreadDialog = onDemand(async () => (await import('./thread-dialog')).ThreadDialog);
const WriteDialog = onDemand(async () => (await import('./write-dialog')).WriteDialog);

function OneBox({ box }: { box: SuggestionBox }): ReactNode {
  const t = useMessages(suggestionMessages);
  const { query, setQuery, setTitle } = useRoute();
  const [isWriting, setWriting] = useState(false);
  useEffect(() => setTitle(box.name), [box.name, setTitle]);

  const views: { value: View; label: string }[] = [
    { value: 'public', label: t.viewPublic },
    { value: 'mine', label: t.viewMine },
  ];
  if (box.waitingCount !== undefined) {
    views.push({
      value: 'handle',
      label: t.viewHandle + (box.waitingCount ? ` (${box.waitingCount})` : ''),
    });
  }
  const view = views.find(({ value }) => value === query.get('view'))?.value ?? 'public';
  const show = (next: string): void => setQuery({ view: next, page: undefined });
  const openedId = query.get('id');

  const actions = (
    <>
      <FollowButton />
      {box.status === '0' && box.handlers.length > 0 && (
        <Button
          variant="contained"
          color="primary"
          startIcon={<EditOutlined />}
          onClick={() => setWriting(true)}
        >
          {t.write}
        </Button>
      )}
    </>
  );
  return (
    <Page title={box.name} lead={box.description} actions={actions} width={860}>
      <BoxTerms box={box} />
      <ViewTabs value={view} views={views} onChange={show} />
      <SuggestionFeed boxId={box.id} view={view} />
      {openedId && (
        <ThreadDialog key={openedId} id={openedId} onClose={() => setQuery({ id: undefined })} />
      )}
      {isWriting && (
        <WriteDialog box={box} onNamed={() => show('mine')} onClose={() => setWriting(false)} />
      )}
    </Page>
  );
}

export function BoxScreen(): ReactNode {
  const t = useMessages(suggestionMessages);
  const boxId = useRouteParam('boxId');
  return (
    <Loaded query={useCall(listBoxes, {}, { withPage: true })}>
      {({ list }) => {
        const box = list.find(({ id }) => id === boxId);
        return box ? <OneBox box={box} /> : <EmptyState icon={<SearchOff />} title={t.noSuchBox} />;
      }}
    </Loaded>
  );
}

import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import MicNone from '@mui/icons-material/MicNone';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { FilterControl } from '@/components/ui/list/filter-control';
import { useClearFilters } from '@/components/ui/list/filter-bar';
import { NoRows } from '@/components/ui/list/no-rows';
import { Pager } from '@/components/ui/list/pager';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { useIsActive, useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { UserPicker } from '@/components/ui/user-picker';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  deleteRecording,
  getRecording,
  listRecordings,
  listRecordingTags,
  splitTags,
} from '@/lib/contract/recordings';
import { recordingMessages } from './messages';
import { Playback } from './playback';
import type { Recording } from './player';
import { RecordingCard } from './recording-card';
import { TagList } from './tag-list';

const DetailDialog = onDemand(async () => (await import('./detail-dialog')).DetailDialog);
const RecordingDialog = onDemand(async () => (await import('./recording-dialog')).RecordingDialog);

const CARDS = {
  flex: 1,
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(min(100%, 330px), 1fr))',
  alignContent: 'start',
  gap: 1.5,
  m: 0,
  p: 0,
};

function usePlayback(): Playback {
  const { id } = useUser();
  const isActive = useIsActive();
  const [playback] = useState(() => new Playback(`hrm-playback:${id}`));
  useEffect(() => {
    if (!isActive) playback.pause();
  }, [isActive, playback]);
  useEffect(() => () => playback.close(), [playback]);
  return playback;
}

export function Library(): ReactNode {
  const t = useMessages(recordingMessages);
  const ui = useMessages(uiMessages);
  const { loginName } = useUser();
  const { query, setQuery } = useRoute();
  const [confirm, refresh, playback] = [useConfirm(), useRefresh(), usePlayback()];
  const [edited, setEdited] = useState<{ row?: Recording }>();
  const tags = splitTags(useCall(listRecordingTags, {}, { withPage: true }).data ?? '');
  const list = useList(listRecordings, {
    defaultLimit: 10,
    request: ({ page, limit }) => ({ page, limit, loginName }),
    filters: [
      { kind: 'search', name: 'keyword', label: t.search, bundledOnly: true },
      {
        kind: 'custom',
        name: 'createBy',
        label: t.creator,
        render: (value, onChange) => (
          <UserPicker
            aria-label={t.creator}
            placeholder={t.creator}
            value={value ? [value] : []}
            onChange={([id]) => onChange(id ?? '')}
          />
        ),
      },
      { kind: 'text', name: 'recordTag', label: t.tags },
    ],
  });
  const reset = useClearFilters(list.filters);

  const refreshAll = (): Promise<void> => refresh(listRecordings, listRecordingTags, getRecording);
  const modify = useAction(async ({ id }: Recording) =>
    setEdited({ row: await api(getRecording, { id }) }),
  );
  const remove = useAction(async ({ id, originalFileName: detail }: Recording) => {
    if (!(await confirm({ title: t.removeTitle, detail, action: t.remove, danger: true }))) {
      return showMessage('info', t.notRemoved);
    }
    await api(deleteRecording, { id });
    showMessage('success', t.removed);
    await refreshAll();
  });
  const save = async (writing: Promise<unknown>): Promise<void> => {
    await writing.finally(refreshAll);
    showMessage('success', ui.saved);
    setEdited(undefined);
  };

  const openedId = query.get('id');
  const total = list.result.data?.total ?? 0;
  const uploadButton = (
    <Button
      variant="contained"
      color="primary"
      startIcon={<FileUploadOutlined />}
      onClick={() => setEdited({})}
    >
      {t.upload}
    </Button>
  );
  return (
    <Box sx={{ flex: 1, display: 'flex', flexDirection: 'column' }}>
      <Box
        sx={{ flex: 1, display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, py: 2 }}
      >
        <PageHeader title={t.title} actions={uploadButton} />
        <Box role="search" sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
          {list.filters.slice(0, -1).map((filter) => (
            <Box key={filter.label} sx={{ flex: { xs: '1 1 220px', sm: '0 1 260px' } }}>
              <FilterControl filter={filter} />
            </Box>
          ))}
          <Button onClick={reset}>{t.reset}</Button>
        </Box>
        <Box
          sx={{
            flex: 1,
            display: 'flex',
            flexDirection: { xs: 'column', sm: 'row' },
            gap: { xs: 1.5, sm: 2 },
          }}
        >
          {tags.length > 0 && <TagList tags={tags} />}
          <Loaded query={list.result}>
            {({ list: rows }) =>
              rows.length === 0 ? (
                <NoRows
                  list={list}
                  empty={{ icon: <MicNone />, title: t.empty, detail: t.emptyDetail }}
                />
              ) : (
                <Box component="ul" aria-label={t.title} sx={CARDS}>
                  {rows.map((row) => (
                    <RecordingCard
                      key={row.id}
                      recording={row}
                      playback={playback}
                      onOpen={() => setQuery({ id: row.id })}
                      onModify={() => modify.run(row)}
                      onDelete={() => remove.run(row)}
                    />
                  ))}
                </Box>
              )
            }
          </Loaded>
        </Box>
      </Box>
      {total > 0 && <Pager page={list.state.page} limit={list.state.limit} total={total} />}
      {openedId && (
        <DetailDialog
          id={openedId}
          playback={playback}
          onClose={() => setQuery({ id: undefined })}
        />
      )}
      {edited && (
        <RecordingDialog
          {...edited}
          title={edited.row ? t.modifyTitle : t.upload}
          tags={tags}
          save={save}
          onClose={() => setEdited(undefined)}
        />
      )}
    </Box>
  );
}

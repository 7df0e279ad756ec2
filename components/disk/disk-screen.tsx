import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, type DragEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { PAGE_GUTTER } from '@/components/ui/page';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCompanyTime } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { listSpaces } from '@/lib/contract/disk';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import { ItemTable } from './item-table';
import { PAGE_SIZE, type Crumb } from './items';
import { diskMessages } from './messages';
import { NoItems } from './no-items';
import { Pages } from './pages';
import { Places, Usage } from './places';
import { SearchBox } from './search-box';
import { Toolbar } from './toolbar';
import { Trail } from './trail';
import { fromDrop } from './uploading/read-chosen';
import { useUploader } from './uploading/use-uploader';
import { useCommands } from './use-commands';
import { DROP_TARGET, useDrops } from './use-drops';
import { useListing } from './use-listing';
import { usePlace } from './use-place';
import { useSelection } from './use-selection';

const FileDialog = onDemand(async () => (await import('./file-dialog')).FileDialog);

const COLUMN = {
  flex: 1,
  display: 'flex',
  flexDirection: 'column',
  minWidth: 0,
  minHeight: 0,
} as const;
const LINE = {
  display: 'flex',
  flexWrap: 'wrap',
  alignItems: 'center',
  justifyContent: 'space-between',
  gap: 1,
};
const UNSEEN = {
  position: 'absolute',
  width: '1px',
  height: '1px',
  overflow: 'hidden',
  clipPath: 'inset(50%)',
};
const DROP_HINT = {
  position: 'absolute',
  bottom: 64,
  left: '50%',
  zIndex: 3,
  px: 2,
  py: 1,
  borderRadius: 5,
  translate: '-50%',
  pointerEvents: 'none',
  color: 'primary.contrastText',
  bgcolor: 'primary.main',
};

/** A file dropped where nothing takes it would be opened by the browser in place of the console. */
function refuseDrop(event: DragEvent): void {
  if (!event.dataTransfer.types.includes('Files')) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = 'none';
}

export function DiskScreen(): ReactNode {
  const [t, ui] = [useMessages(diskMessages), useMessages(uiMessages)];
  const today = useCompanyTime().slice(0, 10);
  const place = usePlace();
  const { view, listing, change } = place;
  const spaces = useCall(listSpaces, {}).data?.list ?? [];
  const listed = useListing(place);
  const { list = [], total = 0, folder, trail = [] } = listed.error ? {} : (listed.data ?? {});
  const scope = [view, place.folderId, place.keyword, listing.page].join();
  const selection = useSelection(list, scope);
  const uploader = useUploader();
  const commands = useCommands(uploader.addVersion);

  const space = spaces.find(({ id }) => id === trail[0]?.id);
  const isOtherSpace = ({ id }: Crumb): boolean =>
    id !== space?.id && spaces.some((one) => one.id === id);
  const drops = useDrops({
    onMove: (items, to) => commands.move(items, to, { asksFirst: isOtherSpace(to) }),
    onFiles: (transfer, to) => uploader.add(to.id, fromDrop(transfer)),
  });

  const lastPage = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const isPastEnd = listed.isSuccess && !listed.isFetching && listing.page > lastPage;
  useEffect(() => {
    if (isPastEnd) change({ page: String(lastPage) });
  }, [isPastEnd, lastPage, change]);

  const isInShare = folder && spaces.length > 0 && !space;
  const crumbs = {
    folder: isInShare ? [{ id: '', name: t.shared }, ...trail] : trail,
    shared: [{ id: '', name: t.shared }],
    bin: [{ id: '', name: t.bin }],
    search: [{ id: '', name: t.results }],
  }[view];
  const openCrumb = ({ id }: Crumb): void => {
    if (view === 'folder') place.go(id ? { folder: id } : { view: 'shared' });
  };
  const current = view !== 'folder' ? view : isInShare ? 'shared' : space?.id;
  // While the next folder loads, the last one is still on show, and must not take what is meant for it.
  const here = listed.isPlaceholderData && folder?.id !== place.folderId ? undefined : folder;
  const mayAdd = here?.actions.includes('add');
  const limits = { view: t.mayOnlyView, download: t.mayOnlyDownload, edit: '', manage: '' };

  return (
    <Box
      onDragOver={refuseDrop}
      sx={{ ...COLUMN, position: 'relative', flexDirection: { xs: 'column', sm: 'row' } }}
    >
      <Box component="h1" sx={UNSEEN}>
        {t.title}
      </Box>
      <Places
        spaces={spaces}
        current={current}
        measured={space ?? spaces[0]}
        drops={drops}
        onGo={place.go}
      />
      <Box sx={COLUMN}>
        <Box sx={{ px: PAGE_GUTTER, pt: { xs: 1, sm: 2 }, pb: 0.5 }}>
          <Box sx={{ ...LINE, mb: 1, fontSize: 16 }}>
            <Trail
              crumbs={crumbs}
              onOpen={openCrumb}
              dropOn={(crumb) => drops.target(crumb.id ? crumb : undefined)}
            />
            <SearchBox keyword={place.keyword} onSearch={(q) => change({ q, page: '' })} />
          </Box>
          <Toolbar
            folder={here}
            note={view === 'bin' ? t.binNote(DISK_LIMITS.binDays) : here && limits[here.right]}
            selection={selection}
            commands={commands}
            uploader={uploader}
          />
        </Box>
        <Box
          key={scope}
          aria-busy={listed.isPlaceholderData}
          {...drops.target(mayAdd ? here : undefined)}
          sx={{
            ...COLUMN,
            px: { sm: 1 },
            overflow: 'auto',
            '&[aria-busy=true]': { opacity: 0.55, transition: 'opacity 150ms 150ms' },
            ...DROP_TARGET,
          }}
        >
          <Loaded query={listed.error ? { ...listed, data: undefined } : listed}>
            {() =>
              list.length === 0 ? (
                <NoItems view={view} mayAdd={mayAdd} />
              ) : (
                <ItemTable
                  list={list}
                  place={place}
                  selection={selection}
                  drops={drops}
                  commands={commands}
                  today={today}
                />
              )
            }
          </Loaded>
        </Box>
        <Box
          sx={{
            ...LINE,
            justifyContent: 'flex-start',
            minHeight: 40,
            px: PAGE_GUTTER,
            py: 0.5,
            borderTop: BORDER,
          }}
        >
          <Typography variant="body2" color="textSecondary">
            {ui.total(total)}
          </Typography>
          <Pages
            page={listing.page}
            total={total}
            onChange={(page) => change({ page: String(page) })}
          />
          {space && (
            <Box sx={{ display: { sm: 'none' }, ml: 'auto', pt: 0.5 }}>
              <Usage space={space} />
            </Box>
          )}
        </Box>
      </Box>
      {drops.uploadTo && <Box sx={DROP_HINT}>{t.dropHere(drops.uploadTo.name)}</Box>}
      {uploader.view}
      {commands.dialog}
      {place.fileId && (
        <FileDialog
          id={place.fileId}
          files={view === 'bin' ? [] : list.filter(({ isFolder }) => !isFolder)}
          onOpen={(file) => change({ file })}
          onClose={() => change({ file: '' })}
        />
      )}
    </Box>
  );
}

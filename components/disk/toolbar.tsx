import Close from '@mui/icons-material/Close';
import CreateNewFolderOutlined from '@mui/icons-material/CreateNewFolderOutlined';
import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import PersonAddAltOutlined from '@mui/icons-material/PersonAddAltOutlined';
import Refresh from '@mui/icons-material/Refresh';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { tint } from '@/components/ui/theme';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { DISK_READS, type Item } from './items';
import { diskMessages } from './messages';
import { UploadButton } from './uploading/upload-button';
import type { Uploader } from './uploading/use-uploader';
import type { Commands } from './use-commands';
import type { Selection } from './use-selection';

interface ToolbarProps {
  folder?: Item;
  note?: string;
  selection: Selection;
  commands: Commands;
  uploader: Uploader;
}

/** Both bars are one height, so that rows stay put under the pointer. */
const BAR = { display: 'flex', alignItems: 'center', gap: 1, minHeight: 40 };

function SelectionBar({ selection, commands }: ToolbarProps): ReactNode {
  const [t, ui] = [useMessages(diskMessages), useMessages(uiMessages)];
  return (
    <Box
      role="toolbar"
      sx={{ ...BAR, gap: 0.25, px: 0.5, borderRadius: 1, bgcolor: tint('primary', 0.08) }}
    >
      <IconAction label={t.unselect} onClick={() => selection.set([])}>
        <Close />
      </IconAction>
      <Typography noWrap sx={{ mr: 1 }}>
        {ui.selected(selection.items.length)}
      </Typography>
      {commands.offeredFor(selection.items).map(({ label, icon, run }) => (
        <Button
          key={label}
          variant="text"
          aria-label={label}
          onClick={run}
          sx={{ gap: 0.75, px: 1, fontWeight: 400 }}
        >
          {icon}
          <Box component="span" sx={{ display: { xs: 'none', lg: 'inline' } }}>
            {label}
          </Box>
        </Button>
      ))}
    </Box>
  );
}

export function Toolbar(props: ToolbarProps): ReactNode {
  const { folder, note, selection, commands, uploader } = props;
  const [t, ui] = [useMessages(diskMessages), useMessages(uiMessages)];
  const refresh = useRefresh();
  const reload = useAction(() => refresh(...DISK_READS));
  if (selection.items.length > 0) return <SelectionBar {...props} />;
  return (
    <Box sx={BAR}>
      {folder?.actions.includes('add') && (
        <>
          <UploadButton onChoose={(chosen) => uploader.add(folder.id, chosen)} />
          <Button
            startIcon={<CreateNewFolderOutlined />}
            onClick={() => commands.run('add', [folder])}
          >
            {t.newFolder}
          </Button>
        </>
      )}
      {note && (
        <Typography variant="body2" color="textSecondary">
          {note}
        </Typography>
      )}
      <Box sx={{ display: 'flex', ml: 'auto' }}>
        {folder?.actions.includes('share') && (
          <IconAction label={t.shareFolder} onClick={() => commands.run('share', [folder])}>
            <PersonAddAltOutlined />
          </IconAction>
        )}
        {folder?.actions.includes('download') && (
          <IconAction label={t.downloadFolder} onClick={() => commands.run('download', [folder])}>
            <FileDownloadOutlined />
          </IconAction>
        )}
        <IconAction label={ui.refresh} loading={reload.isRunning} onClick={() => reload.run()}>
          <Refresh />
        </IconAction>
      </Box>
    </Box>
  );
}

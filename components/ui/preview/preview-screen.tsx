import InsertDriveFileOutlined from '@mui/icons-material/InsertDriveFileOutlined';
import Box from '@mui/material/Box';
import NoSsr from '@mui/material/NoSsr';
import { useEffect, type ReactNode } from 'react';
import { fileNameOf } from '@/lib/client/download';
import { throughPortal } from '@/lib/common/remote-files';
import { useMessages } from '../locale';
import { PAGE_GUTTER, PageHeader } from '../page';
import { usePortal } from '../portal';
import { useRoute } from '../route';
import { EmptyState } from '../states';
import { DownloadButton } from './download-button';
import { FilePreview } from './file-preview';
import { storedFileHref } from './kinds';
import { previewMessages } from './messages';

function FileInAddress(): ReactNode {
  const t = useMessages(previewMessages);
  const { query, setTitle } = useRoute();
  const given = query.get('url') ?? '';
  // An old link holds the server's own address. The portal decides whether it serves that host.
  const isRemote = Boolean(usePortal().existing) && /^https?:\/\//.test(given);
  const url =
    storedFileHref(given) ?? (isRemote ? storedFileHref(throughPortal(given)) : undefined);
  const name = url && fileNameOf(url);
  useEffect(() => {
    if (name) setTitle(name);
  }, [name, setTitle]);

  if (!url || !name) {
    return (
      <EmptyState icon={<InsertDriveFileOutlined />} title={t.noFile} detail={t.noFileDetail} />
    );
  }
  return (
    <Box
      sx={{
        flex: '1 1 0',
        minHeight: 360,
        display: 'flex',
        flexDirection: 'column',
        gap: 1.5,
        px: PAGE_GUTTER,
        py: 2,
      }}
    >
      <PageHeader title={name} actions={<DownloadButton file={{ name, url }} />} />
      <FilePreview file={{ name, url }} />
    </Box>
  );
}

/** Only the browser knows which origin is its own. */
export function PreviewScreen(): ReactNode {
  return (
    <NoSsr>
      <FileInAddress />
    </NoSsr>
  );
}

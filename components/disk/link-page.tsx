'use client';

import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import ButtonBase from '@mui/material/ButtonBase';
import IconButton from '@mui/material/IconButton';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { FilePreview } from '@/components/ui/preview/file-preview';
import { usePreviewKind, type PreviewedFile } from '@/components/ui/preview/kinds';
import { previewMessages } from '@/components/ui/preview/messages';
import { NoPreview } from '@/components/ui/preview/no-preview';
import { PublicPage } from '@/components/ui/public-page';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import { formatSize } from '@/lib/common/file-size';
import type { Read } from '@/lib/contract/call';
import { downloadLinked, openLink, type linkedItem } from '@/lib/contract/disk-sharing';
import { ItemIcon } from './item-icon';
import { hrefOf, PAGE_SIZE } from './items';
import { diskMessages } from './messages';
import { NoItems } from './no-items';
import { Pages } from './pages';
import { Trail } from './trail';

const ROW = { display: 'flex', alignItems: 'center', gap: 1 };

/** A preview service is asked through a session, which this reader does not have. */
function LinkedFile({ file }: { file: PreviewedFile }): ReactNode {
  const t = useMessages(previewMessages);
  return usePreviewKind()(file) === 'service' ? (
    <NoPreview reason={t.otherKind} />
  ) : (
    <FilePreview file={file} />
  );
}

/** What a link opens, for a reader who has no account. */
export function LinkPage({ token }: { token: string }): ReactNode {
  const [t, ui] = [useMessages(diskMessages), useMessages(uiMessages)];
  const [place, setPlace] = useState<{ id?: string; page: number }>({ page: 1 });
  const linked = useCall(
    openLink,
    { token, ...place, limit: PAGE_SIZE },
    { quiet: true, keepPrevious: true },
  );
  const open = ({ id }: { id: string }): void => setPlace({ id, page: 1 });
  const saveHref = (id: string): string => hrefOf(downloadLinked, { token, id, download: '1' });
  const { data } = linked;

  const row = (item: Read<typeof linkedItem>): ReactNode => (
    <Box component="li" key={item.id} sx={{ ...ROW, borderBottom: BORDER }}>
      <ButtonBase
        onClick={() => open(item)}
        sx={{ ...ROW, flex: 1, minWidth: 0, minHeight: 44, justifyContent: 'flex-start' }}
      >
        <ItemIcon name={item.name} isFolder={item.isFolder} />
        <Typography component="span" noWrap>
          {item.name}
        </Typography>
      </ButtonBase>
      {!item.isFolder && (
        <Typography variant="body2" color="textSecondary">
          {formatSize(item.size)}
        </Typography>
      )}
      <IconButton aria-label={t.downloadOne(item.name)} href={saveHref(item.id)} download>
        <FileDownloadOutlined />
      </IconButton>
    </Box>
  );

  return (
    <PublicPage
      isWide
      title={data?.trail[0]?.name ?? t.linkTitle}
      lead={data && t.linkLead(data.sharedBy, data.expiresAt.slice(0, 16))}
    >
      <Loaded query={linked}>
        {({ item, trail, list, total }) => (
          <>
            <Box sx={{ ...ROW, justifyContent: 'space-between' }}>
              {trail.length > 1 ? (
                <Trail crumbs={trail} onOpen={open} />
              ) : (
                <Typography color="textSecondary">
                  {item.isFolder ? ui.total(total) : formatSize(item.size)}
                </Typography>
              )}
              <Button
                variant="contained"
                color="primary"
                startIcon={<FileDownloadOutlined />}
                href={saveHref(item.id)}
                download
              >
                {item.isFolder ? t.downloadAll : t.download}
              </Button>
            </Box>
            {!item.isFolder && (
              <Box sx={{ display: 'flex', height: '60vh' }}>
                <LinkedFile
                  file={{ ...item, url: hrefOf(downloadLinked, { token, id: item.id }) }}
                />
              </Box>
            )}
            {item.isFolder && total === 0 && <NoItems view="folder" />}
            {total > 0 && (
              <Box component="ul" sx={{ m: 0, p: 0, borderTop: BORDER }}>
                {list.map(row)}
              </Box>
            )}
            <Pages
              page={place.page}
              total={total}
              onChange={(page) => setPlace({ ...place, page })}
            />
          </>
        )}
      </Loaded>
    </PublicPage>
  );
}

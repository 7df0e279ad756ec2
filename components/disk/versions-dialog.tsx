import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import FileUploadOutlined from '@mui/icons-material/FileUploadOutlined';
import Restore from '@mui/icons-material/Restore';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { usePreview } from '@/components/ui/preview/use-preview';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { Time } from '@/components/ui/time';
import { FileButton } from '@/components/ui/upload/file-drop';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { formatSize } from '@/lib/common/file-size';
import { deleteVersion, listVersions, restoreVersion } from '@/lib/contract/disk';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import { DISK_READS, save, type Item } from './items';
import { diskMessages } from './messages';

export function VersionsDialog(props: {
  item: Item;
  onUpload: (file: File) => void;
  onClose: () => void;
}): ReactNode {
  const { id, name, right } = props.item;
  const t = useMessages(diskMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const versions = useCall(listVersions, { id }, { quiet: true, staleMs: 0 });
  const preview = usePreview(
    versions.data?.list.map(({ url, size }) => ({ name, url, size })) ?? [],
  );
  const restore = useAction(async (version: number) => {
    await api(restoreVersion, { id, version });
    await refresh(...DISK_READS);
  });
  const remove = useAction(async (version: number) => {
    if (
      !(await confirm({
        title: t.deleteVersion(version),
        detail: t.purgeDetail,
        action: t.purge,
        danger: true,
      }))
    )
      return;
    await api(deleteVersion, { id, version });
    await refresh(...DISK_READS);
  });

  return (
    <Dialog variant="side" width={440} title={t.versionsOf(name)} onClose={props.onClose}>
      <div>
        <FileButton
          startIcon={<FileUploadOutlined />}
          onFiles={([file]) => file && props.onUpload(file)}
        >
          {t.newVersion}
        </FileButton>
      </div>
      <Loaded query={versions}>
        {({ list }) => (
          <Box component="ul" sx={{ m: 0, p: 0, borderTop: BORDER }}>
            {list.map(({ version, size, url, createdBy, createdAt }, at) => (
              <Box
                component="li"
                key={version}
                sx={{
                  display: 'flex',
                  alignItems: 'center',
                  gap: 0.5,
                  py: 1,
                  borderBottom: BORDER,
                }}
              >
                <Box sx={{ flex: 1, minWidth: 0 }}>
                  {t.version(version)} {at === 0 && <Tag tone="primary">{t.current}</Tag>}
                  <Typography variant="body2" color="textSecondary">
                    {createdBy} · <Time value={createdAt} /> · {formatSize(size)}
                  </Typography>
                </Box>
                {at > 0 && (
                  <IconAction
                    size="small"
                    label={t.restoreVersion(version)}
                    onClick={() => restore.run(version)}
                  >
                    <Restore fontSize="small" />
                  </IconAction>
                )}
                {at > 0 && right === 'manage' && (
                  <IconAction
                    size="small"
                    label={t.deleteVersion(version)}
                    onClick={() => remove.run(version)}
                  >
                    <DeleteOutlined fontSize="small" />
                  </IconAction>
                )}
                <IconAction
                  size="small"
                  label={t.downloadVersion(version)}
                  onClick={() => save(`${url}?download=1`)}
                >
                  <FileDownloadOutlined fontSize="small" />
                </IconAction>
                {preview.buttonFor({ name, url, size })}
              </Box>
            ))}
          </Box>
        )}
      </Loaded>
      <Typography variant="body2" color="textSecondary">
        {t.versionsNote(DISK_LIMITS.versions)}
      </Typography>
      {preview.dialog}
    </Dialog>
  );
}

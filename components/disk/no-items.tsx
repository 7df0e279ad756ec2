import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import FolderOpenOutlined from '@mui/icons-material/FolderOpenOutlined';
import FolderSharedOutlined from '@mui/icons-material/FolderSharedOutlined';
import SearchOff from '@mui/icons-material/SearchOff';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { EmptyState } from '@/components/ui/states';
import { diskMessages } from './messages';
import type { View } from './use-place';

export function NoItems({ view, mayAdd }: { view: View; mayAdd?: boolean }): ReactNode {
  const t = useMessages(diskMessages);
  const states = {
    folder: { icon: <FolderOpenOutlined />, title: t.emptyFolder },
    shared: { icon: <FolderSharedOutlined />, title: t.emptyShared },
    bin: { icon: <DeleteOutlined />, title: t.emptyBin },
    search: { icon: <SearchOff />, title: t.noResults },
  };
  return <EmptyState {...states[view]} detail={mayAdd ? t.emptyFolderHint : undefined} />;
}

import InsertDriveFileOutlined from '@mui/icons-material/InsertDriveFileOutlined';
import type { ReactNode } from 'react';
import { useMessages } from '../locale';
import { EmptyState } from '../states';
import { previewMessages } from './messages';

export function NoPreview({ reason }: { reason: string }): ReactNode {
  const t = useMessages(previewMessages);
  return <EmptyState icon={<InsertDriveFileOutlined />} title={t.notShown} detail={reason} />;
}

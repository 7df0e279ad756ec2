import MailOutlined from '@mui/icons-material/MailOutlined';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { EmptyState } from '@/components/ui/states';
import { readingMessages } from './messages';

export function NoMailbox(): ReactNode {
  const t = useMessages(readingMessages);
  return <EmptyState icon={<MailOutlined />} title={t.noMailbox} detail={t.noMailboxDetail} />;
}

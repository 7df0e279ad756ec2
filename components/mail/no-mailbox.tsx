import MailOutlined from '@mui/icons-material/MailOutlined';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { EmptyState } from '@/components/ui/states';
import { mailMessages } from './messages';

export function NoMailbox(): ReactNode {
  const t = useMessages(mailMessages);
  return <EmptyState icon={<MailOutlined />} title={t.noMailbox} detail={t.noMailboxDetail} />;
}

import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { HtmlFrame } from '@/components/ui/html-frame/html-frame';
import { useMessages } from '@/components/ui/locale';
import { noticeMessages } from './messages';
import type { Notice } from './notice';

export function NoticeDialog(props: { notice: Notice; onClose: () => void }): ReactNode {
  const t = useMessages(noticeMessages);
  const { title, content, createTime } = props.notice;
  return (
    <Dialog title={title} width={680} onClose={props.onClose}>
      {createTime && (
        <Typography variant="body2" color="textSecondary">
          {createTime.slice(0, 16)}
        </Typography>
      )}
      <HtmlFrame title={t.text} content={content} />
    </Dialog>
  );
}

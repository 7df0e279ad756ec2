import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useDeferredValue, type ReactNode } from 'react';
import { HtmlFrame } from '@/components/ui/html-frame/html-frame';
import { useMessages } from '@/components/ui/locale';
import { escapeHtml } from '@/lib/common/escape-html';
import { fillTemplate, labelsToKeys } from '@/lib/common/template-variables';
import type { ReplyOf } from '@/lib/contract/call';
import type { getMailTemplateOptions } from '@/lib/contract/mail-templates';
import { templateMessages } from './messages';

export type TemplateOptions = ReplyOf<typeof getMailTemplateOptions>;

interface TemplatePreviewProps {
  options: TemplateOptions;
  emailId: string;
  subject: string;
  content: string;
}

export function TemplatePreview({ options, emailId, ...typed }: TemplatePreviewProps): ReactNode {
  const t = useMessages(templateMessages);
  const content = useDeferredValue(typed.content);
  const mailbox = options.mailboxes.find(({ id }) => id === emailId);
  const known: Record<string, string | undefined> = {
    senderName: mailbox?.senderName,
    senderAddress: mailbox?.senderAddr,
  };
  const variables = options.variables.map((one) => ({
    ...one,
    value: known[one.key] ?? one.sample,
  }));
  const shown = (text: string, escape?: typeof escapeHtml): string =>
    fillTemplate(labelsToKeys(text, variables), variables, escape).text;

  return (
    <Box
      role="group"
      aria-label={t.preview}
      sx={{ display: 'flex', flexDirection: 'column', gap: 0.5, minWidth: 0 }}
    >
      <Typography variant="body2" color="textSecondary">
        {t.preview}
      </Typography>
      <Typography sx={{ fontWeight: 600, overflowWrap: 'anywhere' }}>
        {shown(typed.subject)}
      </Typography>
      <HtmlFrame title={t.preview} content={shown(content, escapeHtml)} />
    </Box>
  );
}

import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Bubbles } from '@/components/chat/public';
import { useMessages } from '@/components/ui/locale';
import type { AttachedFile } from '@/components/ui/upload/use-uploads';
import {
  GreetingType,
  isCoverPicture,
  messagesOf,
  type Subject,
} from '@/lib/common/greeting-words';
import { greetingMessages } from '../messages';
import { useWords } from '../use-words';
import type { Values } from './values';

function sampleOf({ type, eventKind }: Values, names: string[]): Subject {
  if (Number(type) === GreetingType.birthday)
    return { kind: 'birthday', names, count: names.length };
  if (Number(type) === GreetingType.festival) return { kind: 'festival', names: [], count: 0 };
  return { kind: eventKind || 'marriage', names: names.slice(0, 1), count: 1 };
}

/** Worded by the code that words what is sent. */
export function Preview({
  values,
  pictures,
}: {
  values: Values;
  pictures: AttachedFile[];
}): ReactNode {
  const t = useMessages(greetingMessages);
  const { stored } = useWords();
  const subject = sampleOf(values, t.sampleNames.split(' '));
  const wording = {
    msgType: Number(values.msgType),
    title: stored(values.title) || '…',
    abstractText: stored(values.abstractText),
    content: stored(values.content) || '…',
  };
  const pictureUrl = pictures.find(({ name }) => isCoverPicture(name))?.url;
  const messages = messagesOf(wording, subject, {
    url: '',
    pictureUrl,
    hasPictures: pictures.length > 0,
  });
  return (
    <div>
      <Typography variant="body2" color="textSecondary" sx={{ mb: 0.5 }}>
        {t.preview}
      </Typography>
      <Bubbles label={t.preview} messages={messages} />
      <Typography variant="caption" component="p" color="textSecondary" sx={{ mt: 0.5 }}>
        {subject.names.length > 0 && t.previewHint}{' '}
        {messages.some(({ link }) => link) && t.previewCard}
      </Typography>
    </div>
  );
}

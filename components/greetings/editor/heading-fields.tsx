import { useRef, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useLocale, useMessages } from '@/components/ui/locale';
import { FESTIVALS } from '@/lib/common/festivals';
import { EVENT_KINDS, GreetingType, MessageType, paragraphsOf } from '@/lib/common/greeting-words';
import { plainText } from '../excerpt';
import { greetingMessages } from '../messages';
import { useWords } from '../use-words';
import type { Values } from './values';

function FestivalField(): ReactNode {
  const t = useMessages(greetingMessages);
  const { locale } = useLocale();
  const title = useWatch<Values, 'title'>({ name: 'title' });
  const options = Object.values(FESTIVALS).map((name) => ({ value: name.zh, label: name[locale] }));
  // An existing server may spell a festival in its own way.
  if (title && !options.some(({ value }) => value === title))
    options.push({ value: title, label: title });
  return <SelectField name="title" label={t.festivalName} options={options} required />;
}

/** What a greeting is for, and in which form it goes. */
export function HeadingFields(): ReactNode {
  const t = useMessages(greetingMessages);
  const { types } = useWords();
  const { getValues, setValue } = useFormContext<Values>();
  const type = Number(useWatch<Values, 'type'>({ name: 'type' }));
  const messageTypes = [
    { value: String(MessageType.text), label: t.text },
    { value: String(MessageType.link), label: t.link },
  ];
  const kinds = [
    { value: '', label: t.bothKinds },
    ...EVENT_KINDS.map((value) => ({ value, label: t[value] })),
  ];

  const changeType = (next: string): void => {
    if ([type, Number(next)].includes(GreetingType.festival)) setValue('title', '');
  };
  // A look at the other form loses no formatting: it comes back unless the text was changed.
  const lastHtml = useRef('');
  const carryContentOver = (next: string): void => {
    const content = getValues('content');
    if (Number(next) === MessageType.text) {
      lastHtml.current = content;
      setValue('content', plainText(content));
    } else {
      const isUnchanged = content === plainText(lastHtml.current);
      setValue('content', isUnchanged ? lastHtml.current : paragraphsOf(content));
    }
  };

  return (
    <>
      <FormRow columns="auto 170px">
        <RadioField name="type" label={t.type} options={types} onChange={changeType} />
        <RadioField
          name="msgType"
          label={t.messageType}
          options={messageTypes}
          onChange={carryContentOver}
        />
      </FormRow>
      {type === GreetingType.event && (
        <RadioField name="eventKind" label={t.eventKind} options={kinds} bundledOnly />
      )}
      {type === GreetingType.festival ? (
        <FestivalField />
      ) : (
        <TextField name="title" label={t.title} required />
      )}
    </>
  );
}

import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useRef, type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { GreetingType } from '@/lib/common/greeting-words';
import { placeOf } from '@/lib/common/template-variables';
import { greetingMessages } from './messages';
import { useWords } from './use-words';

/** A form's `content` as plain text. A birthday's has buttons that put variables at the cursor. */
export function TextWithVariables({ type }: { type: number }): ReactNode {
  const t = useMessages(greetingMessages);
  const { variables } = useWords();
  const { setValue, formState } = useFormContext<{ content: string }>();
  const box = useRef<HTMLDivElement>(null);

  const insert = (label: string): void => {
    const area = box.current?.querySelector('textarea');
    if (!area) return;
    area.setRangeText(placeOf(label), area.selectionStart, area.selectionEnd, 'end');
    setValue('content', area.value, { shouldDirty: true, shouldValidate: formState.isSubmitted });
    area.focus();
  };

  return (
    <div ref={box}>
      <TextField name="content" label={t.content} required multiline minRows={4} maxRows={12} />
      {type === GreetingType.birthday && (
        <Box
          role="group"
          aria-label={t.insert}
          sx={{ display: 'flex', alignItems: 'center', gap: 0.5, mt: 1 }}
        >
          <Box sx={{ mr: 0.5, fontSize: 12, color: 'text.secondary' }}>{t.insert}</Box>
          {variables.map(({ key, label }) => (
            <Button key={key} size="small" onClick={() => insert(label)}>
              {label}
            </Button>
          ))}
        </Box>
      )}
    </div>
  );
}

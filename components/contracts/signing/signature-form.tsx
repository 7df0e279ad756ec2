import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import * as z from 'zod';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { signContract } from '@/lib/contract/contract-signing';
import { signingMessages } from './messages';
import { Pad, type Strokes } from './pad';

interface SignatureFormProps {
  /** The key, and the hash of the file that was shown. */
  grant: { key: string; hash: string };
  /** Where the bare pad is. Without it, this is the bare pad, and fills its parent. */
  padAddress?: string;
  /** Stands at the start of the buttons. */
  children: ReactNode;
  onSigned: () => unknown;
}

const ROW = { display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 };

export function SignatureForm({
  grant,
  padAddress,
  children,
  onSigned,
}: SignatureFormProps): ReactNode {
  const t = useMessages(signingMessages);
  const [strokes, setStrokes] = useState<Strokes>([]);
  const [isTyping, setTyping] = useState(false);
  const form = useCallForm({
    schema: isTyping ? z.object({ typedName: z.string().trim().min(1) }) : z.object({}),
    defaultValues: { typedName: '' },
    async onSubmit({ typedName }) {
      await api(
        signContract,
        { ...grant, ...(isTyping ? { typedName } : { strokes }) },
        { quiet: true },
      );
      await onSigned();
    },
  });
  const clear = !isTyping && (
    <Button disabled={strokes.length === 0} onClick={() => setStrokes([])}>
      {t.clear}
    </Button>
  );
  return (
    <Form form={form} submitOnEnter={false}>
      {isTyping ? (
        <TextField name="typedName" label={t.typedName} autoFocus />
      ) : (
        <Box
          sx={{ display: 'flex', minHeight: 0, ...(padAddress ? { height: 180 } : { flex: 1 }) }}
        >
          <Pad strokes={strokes} onChange={setStrokes} />
        </Box>
      )}
      {padAddress && (
        <>
          <Box sx={ROW}>
            {clear}
            <Button href={padAddress}>{t.fullScreen}</Button>
            <Button onClick={() => setTyping(!isTyping)}>
              {isTyping ? t.drawInstead : t.typeInstead}
            </Button>
          </Box>
          <Typography variant="body2" color="textSecondary">
            {t.consent}
          </Typography>
        </>
      )}
      <Box sx={ROW}>
        {children}
        {!padAddress && clear}
        <SubmitButton size="large" disabled={!isTyping && strokes.length === 0} sx={{ ml: 'auto' }}>
          {t.sign}
        </SubmitButton>
      </Box>
    </Form>
  );
}

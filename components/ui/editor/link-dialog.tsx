import type { Editor } from '@tiptap/react';
import type { ReactNode } from 'react';
import * as z from 'zod';
import { line } from '@/lib/contract/fields';
import { FormDialog } from '../form/form-dialog';
import { TextField } from '../form/text-field';
import { useCallForm } from '../form/use-call-form';
import { useMessages } from '../locale';
import { editorMessages } from './messages';

const schema = z.object({ address: line(2000) });

function setLink(editor: Editor, address: string): void {
  const href = /^(https?:\/\/|mailto:|tel:)/i.test(address) ? address : `https://${address}`;
  const chain = editor.chain().focus().extendMarkRange('link');
  const hasText = !editor.state.selection.empty || editor.isActive('link');
  if (!address) chain.unsetLink();
  else if (hasText) chain.setLink({ href });
  else
    chain.insertContent({
      type: 'text',
      text: address,
      marks: [{ type: 'link', attrs: { href } }],
    });
  chain.run();
}

export function LinkDialog(props: { editor: Editor; onClose: () => void }): ReactNode {
  const { editor, onClose } = props;
  const t = useMessages(editorMessages);
  const form = useCallForm({
    schema,
    defaultValues: { address: String(editor.getAttributes('link').href ?? '') },
    async onSubmit({ address }) {
      setLink(editor, address.trim());
      onClose();
    },
  });
  return (
    <FormDialog title={t.link} form={form} onClose={onClose} width={440}>
      <TextField name="address" label={t.linkAddress} hint={t.linkHint} autoFocus />
    </FormDialog>
  );
}

import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useRef, useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { Dialog } from '@/components/ui/dialog';
import { RichText, type EditorHandle } from '@/components/ui/editor/rich-text';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { Loaded } from '@/components/ui/states';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { keysToLabels, labelsToKeys, placeOf } from '@/lib/common/template-variables';
import type { ReplyOf } from '@/lib/contract/call';
import {
  contractTemplateForm,
  getContractTemplate,
  previewContractTemplate,
  saveContractTemplate,
} from '@/lib/contract/contract-templates';
import {
  CONTRACT_KIND_NAMES,
  CONTRACT_KINDS,
  variablesOf,
  type ContractKind,
} from '@/lib/contract/contract-words';
import { PdfStage } from '../pdf-stage';
import { templateMessages } from './messages';

type Stored = ReplyOf<typeof getContractTemplate>;
type Props = Omit<EditorProps<unknown>, 'row'>;

/** The variables and the toolbar stay in view while a long text scrolls. */
const EDITOR = { '& .ProseMirror': { height: 'max(260px, 100vh - 480px)', overflowY: 'auto' } };

function Editing({ stored, title, save, onClose }: Props & { stored?: Stored }): ReactNode {
  const [t, { locale }] = [useMessages(templateMessages), useLocale()];
  const namedFor = (kind: ContractKind): { key: string; label: string }[] =>
    variablesOf(kind).map(({ key, label }) => ({ key, label: label[locale] }));
  const shown = (template?: Stored): string =>
    template ? keysToLabels(template.html, namedFor(template.kind)) : '';
  const [start, setStart] = useState({ edition: String(stored?.edition), html: shown(stored) });
  const [pdf, setPdf] = useState<string>();
  const editor = useRef<EditorHandle>(null);
  const form = useCallForm({
    schema: contractTemplateForm,
    defaultValues: {
      name: stored?.name ?? '',
      kind: stored?.kind ?? 'labour',
      isOn: stored?.isOn ?? true,
      html: start.html,
    },
    onSubmit(values) {
      const html = labelsToKeys(values.html, namedFor(values.kind));
      return save(
        api(
          saveContractTemplate,
          { ...values, html, id: stored?.id, version: stored?.version },
          { quiet: true },
        ),
      );
    },
  });
  const kind = useWatch({ control: form.control, name: 'kind' });
  const preview = useAction(async () => {
    const html = labelsToKeys(form.getValues('html'), namedFor(kind));
    await api(previewContractTemplate, { kind, html }, { quiet: true }).then(
      (reply) => setPdf(reply.pdf),
      form.showFailure,
    );
  });
  const restore = useAction(async (id: string, edition: string) => {
    const html = shown(await api(getContractTemplate, { id, edition }));
    form.setValue('html', html, { shouldDirty: true });
    setStart({ edition, html });
  });

  const previewButton = (
    <Button loading={preview.isRunning} onClick={() => preview.run()}>
      {t.preview}
    </Button>
  );
  return (
    <FormDialog title={title} width={920} form={form} actions={previewButton} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required />
        {stored ? (
          <Field name="edition" label={t.edition}>
            {({ id }) => (
              <Select
                id={id}
                label={t.edition}
                value={start.edition}
                options={stored.editions.map(({ number, savedBy, savedAt }) => ({
                  value: String(number),
                  label: `v${number} · ${savedBy || t.builtIn} · ${savedAt.slice(0, 16)}`,
                }))}
                onChange={(edition) => restore.run(stored.id, edition)}
              />
            )}
          </Field>
        ) : (
          <SelectField
            name="kind"
            label={t.kind}
            options={CONTRACT_KINDS.map((value) => ({
              value,
              label: CONTRACT_KIND_NAMES[value][locale],
            }))}
            required
          />
        )}
      </FormRow>
      <Box role="group" aria-label={t.insert} sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5 }}>
        {namedFor(kind).map(({ key, label }) => (
          <Button key={key} size="small" onClick={() => editor.current?.insertText(placeOf(label))}>
            {label}
          </Button>
        ))}
      </Box>
      <Box sx={EDITOR}>
        <Field<string> name="html" label={t.text} hint={t.textHint} required>
          {({ onChange }) => (
            <RichText
              key={start.edition}
              ref={editor}
              label={t.text}
              initialHtml={start.html}
              onChange={onChange}
            />
          )}
        </Field>
      </Box>
      <CheckboxField name="isOn" label={t.on} />
      {pdf && (
        <Dialog title={t.preview} width={860} onClose={() => setPdf(undefined)}>
          <Box sx={{ display: 'flex', height: '78vh' }}>
            <PdfStage label={t.preview} base64={pdf} />
          </Box>
        </Dialog>
      )}
    </FormDialog>
  );
}

export function TemplateDialog({ row, ...props }: EditorProps<{ id: string }>): ReactNode {
  const query = useCall(
    getContractTemplate,
    { id: row?.id ?? '' },
    { enabled: Boolean(row), quiet: true, once: true },
  );
  if (!row || query.data) return <Editing {...props} stored={query.data} />;
  return (
    <Dialog title={props.title} width={920} onClose={props.onClose}>
      <Loaded query={query}>{() => null}</Loaded>
    </Dialog>
  );
}

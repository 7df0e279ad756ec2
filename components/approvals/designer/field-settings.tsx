import Add from '@mui/icons-material/Add';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { TagInput } from '@/components/ui/tag-input';
import { BORDER } from '@/components/ui/theme';
import {
  COLUMN_TYPES,
  DESIGN_LIMITS,
  type FormColumn,
  type FormField,
} from '@/lib/contract/approval-design';
import { newKey } from './edit-design';
import { CheckSetting, Labelled, SelectSetting, TextSetting } from './labelled';
import { designerMessages } from './messages';

function Basics<Part extends FormColumn | FormField>({
  part,
  onChange,
}: {
  part: Part;
  onChange: (part: Part) => void;
}): ReactNode {
  const t = useMessages(designerMessages);
  const set = (change: Partial<FormColumn>): void => onChange({ ...part, ...change });
  const setOptions = (options: string[]): void =>
    set({
      options: options.slice(0, DESIGN_LIMITS.options).map((option) => option.slice(0, 60)),
      optionsEn: part.optionsEn?.filter(({ zh }) => options.includes(zh)),
    });
  const { optionsEn = [] } = part;
  return (
    <>
      <FormRow>
        <TextSetting
          label={t.label}
          maxLength={40}
          value={part.label}
          onChange={(label) => set({ label })}
        />
        <TextSetting
          label={t.labelEn}
          maxLength={60}
          value={part.labelEn}
          onChange={(labelEn) => set({ labelEn })}
        />
      </FormRow>
      {part.type === 'choice' && (
        <Labelled label={t.options}>
          {(id) => (
            <TagInput
              id={id}
              placeholder={t.optionsHint}
              value={part.options}
              onChange={setOptions}
            />
          )}
        </Labelled>
      )}
      {part.type === 'choice' && part.options.length > 0 && (
        <details>
          <Box component="summary" sx={{ cursor: 'pointer', color: 'text.secondary' }}>
            {t.optionsEn}
          </Box>
          <Box translate="no" sx={{ display: 'grid', gap: 1, mt: 1 }}>
            {part.options.map((option) => (
              <TextSetting
                key={option}
                label={option}
                maxLength={60}
                value={optionsEn.find(({ zh }) => zh === option)?.en ?? ''}
                onChange={(en) =>
                  set({
                    optionsEn: [...optionsEn.filter(({ zh }) => zh !== option), { zh: option, en }],
                  })
                }
              />
            ))}
          </Box>
        </details>
      )}
      <CheckSetting
        label={t.required}
        value={part.isRequired}
        onChange={(isRequired) => set({ isRequired })}
      />
    </>
  );
}

export function FieldSettings({
  field,
  onChange,
}: {
  field: FormField;
  onChange: (field: FormField) => void;
}): ReactNode {
  const t = useMessages(designerMessages);
  const { columns } = field;
  const setColumns = (next: FormColumn[]): void => onChange({ ...field, columns: next });
  const addColumn = (): void =>
    setColumns([
      ...columns,
      { key: newKey(), type: 'text', label: '', labelEn: '', isRequired: false, options: [] },
    ]);
  return (
    <>
      <Basics part={field} onChange={onChange} />
      <TextSetting
        label={t.hint}
        maxLength={200}
        value={field.hint}
        onChange={(hint) => onChange({ ...field, hint })}
      />
      {columns.map((column, at) => (
        <Box
          key={column.key}
          role="group"
          aria-label={`${t.columns} ${at + 1}`}
          sx={{ display: 'grid', gap: 1, p: 1.5, pb: 0.5, border: BORDER, borderRadius: 1 }}
        >
          <Box sx={{ display: 'flex', alignItems: 'flex-end', gap: 1 }}>
            <SelectSetting
              label={t.columnType}
              value={column.type}
              options={COLUMN_TYPES.map((value) => ({ value, label: t[value] }))}
              onChange={(type) => setColumns(columns.with(at, { ...column, type }))}
            />
            <IconAction
              label={t.remove(column.label)}
              onClick={() => setColumns(columns.toSpliced(at, 1))}
            >
              <Close />
            </IconAction>
          </Box>
          <Basics part={column} onChange={(changed) => setColumns(columns.with(at, changed))} />
        </Box>
      ))}
      {field.type === 'table' && (
        <Button
          size="small"
          startIcon={<Add />}
          disabled={columns.length >= DESIGN_LIMITS.columns}
          onClick={addColumn}
          sx={{ justifySelf: 'start' }}
        >
          {t.addColumn}
        </Button>
      )}
    </>
  );
}

import Add from '@mui/icons-material/Add';
import ArrowDownward from '@mui/icons-material/ArrowDownward';
import ArrowUpward from '@mui/icons-material/ArrowUpward';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import ButtonBase from '@mui/material/ButtonBase';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { FormProvider, useForm } from 'react-hook-form';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { Tag } from '@/components/ui/tag';
import { BORDER, FOCUS_RING } from '@/components/ui/theme';
import { DESIGN_LIMITS, FIELD_TYPES, type FormField } from '@/lib/contract/approval-design';
import { startingValues, ValueField } from '../apply/value-field';
import { useLabel } from '../parts';
import { moved, newField } from './edit-design';
import { FieldSettings } from './field-settings';
import { designerMessages } from './messages';

const STACK = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 1.5,
  alignContent: 'start',
};
const OPENER = {
  flex: 1,
  justifyContent: 'flex-start',
  gap: 1,
  minWidth: 0,
  minHeight: 40,
  pl: 1.5,
  font: 'inherit',
  '&:focus-visible': FOCUS_RING,
};

/** The form as staff will see it. It takes no input. */
export function FormPreview({ form }: { form: FormField[] }): ReactNode {
  const t = useMessages(designerMessages);
  const methods = useForm({ defaultValues: { values: startingValues(form) } });
  return (
    <Panel title={t.preview}>
      <FormProvider {...methods}>
        <Box inert sx={STACK}>
          {form.map((field) => (
            <ValueField key={field.key} field={field} people={[]} allUploads={new Map()} />
          ))}
        </Box>
      </FormProvider>
    </Panel>
  );
}

interface FormEditorProps {
  form: FormField[];
  /** The keys of the fields that stop it being published. */
  faulty: string[];
  onChange: (form: FormField[]) => void;
}

export function FormEditor({ form, faulty, onChange }: FormEditorProps): ReactNode {
  const t = useMessages(designerMessages);
  const label = useLabel();
  const [openKey, setOpenKey] = useState<string>();
  const add = (type: FormField['type']): void => {
    const field = newField(type, t[type]);
    onChange([...form, field]);
    setOpenKey(field.key);
  };
  const shape = form
    .flatMap(({ key, columns }) => [key, ...columns.map((column) => column.key)])
    .join();

  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'repeat(2, minmax(0, 1fr))' },
        gap: 3,
        alignItems: 'start',
      }}
    >
      <Box sx={STACK}>
        <Box
          role="group"
          aria-label={t.addField}
          sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.75 }}
        >
          {FIELD_TYPES.map((type) => (
            <Button
              key={type}
              size="small"
              startIcon={<Add />}
              disabled={form.length >= DESIGN_LIMITS.fields}
              onClick={() => add(type)}
            >
              {t[type]}
            </Button>
          ))}
        </Box>
        {form.length === 0 && <Typography color="textSecondary">{t.noFields}</Typography>}
        <Box
          component="ol"
          aria-label={t.form}
          sx={{ ...STACK, gap: 1, m: 0, p: 0, listStyle: 'none' }}
        >
          {form.map((field, at) => {
            const [name, isOpen] = [label(field), field.key === openKey];
            const borderColor = faulty.includes(field.key)
              ? 'error.main'
              : isOpen
                ? 'primary.main'
                : 'divider';
            return (
              <Box
                component="li"
                key={field.key}
                sx={{ border: BORDER, borderColor, borderRadius: 1 }}
              >
                <Box sx={{ display: 'flex', alignItems: 'center', pr: 0.5 }}>
                  <ButtonBase
                    aria-expanded={isOpen}
                    onClick={() => setOpenKey(isOpen ? undefined : field.key)}
                    sx={OPENER}
                  >
                    <Tag>{t[field.type]}</Tag>
                    <Typography noWrap>{name}</Typography>
                  </ButtonBase>
                  <IconAction
                    size="small"
                    label={t.moveUp(name)}
                    disabled={at === 0}
                    onClick={() => onChange(moved(form, at, -1))}
                  >
                    <ArrowUpward fontSize="small" />
                  </IconAction>
                  <IconAction
                    size="small"
                    label={t.moveDown(name)}
                    disabled={at === form.length - 1}
                    onClick={() => onChange(moved(form, at, 1))}
                  >
                    <ArrowDownward fontSize="small" />
                  </IconAction>
                  <IconAction
                    size="small"
                    label={t.remove(name)}
                    onClick={() => onChange(form.toSpliced(at, 1))}
                  >
                    <Close fontSize="small" />
                  </IconAction>
                </Box>
                {isOpen && (
                  <Box sx={{ ...STACK, gap: 1, p: 1.5, borderTop: BORDER }}>
                    <FieldSettings
                      field={field}
                      onChange={(changed) => onChange(form.with(at, changed))}
                    />
                  </Box>
                )}
              </Box>
            );
          })}
        </Box>
      </Box>
      <FormPreview key={shape} form={form} />
    </Box>
  );
}

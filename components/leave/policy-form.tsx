import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { Form, FormRow, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { BORDER } from '@/components/ui/theme';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import { getLeavePolicy, setLeavePolicy } from '@/lib/contract/leave-settings';
import { leaveMessages } from './messages';
import { useRefreshLeave } from './parts';

/** Days a year until the child is three, from each province's population and family planning regulations. */
const PROVINCES = [
  { zh: '北京', en: 'Beijing', days: 5, isStacked: true },
  { zh: '上海', en: 'Shanghai', days: 5, isStacked: true },
  { zh: '广东', en: 'Guangdong', days: 10, isStacked: false },
  { zh: '浙江', en: 'Zhejiang', days: 10, isStacked: false },
  { zh: '江苏', en: 'Jiangsu', days: 10, isStacked: false },
  { zh: '四川', en: 'Sichuan', days: 10, isStacked: false },
];

const AS_TYPED = { shouldDirty: true, shouldValidate: true };

export function PolicyForm({ policy }: { policy: ReplyOf<typeof getLeavePolicy> }): ReactNode {
  const [t, ui, { locale }] = [useMessages(leaveMessages), useMessages(uiMessages), useLocale()];
  const [refresh, refreshLeave] = [useRefresh(), useRefreshLeave()];
  const form = useCallForm({
    schema: setLeavePolicy.request,
    defaultValues: policy,
    async onSubmit(values) {
      await api(setLeavePolicy, values, { quiet: true });
      showMessage('success', ui.saved);
      await Promise.all([refresh(getLeavePolicy), refreshLeave()]);
    },
  });
  const fill = ({ days, isStacked }: (typeof PROVINCES)[number]): void => {
    form.setValue('childcareDays', days, AS_TYPED);
    form.setValue('childcareAge', 3, AS_TYPED);
    form.setValue('isStacked', isStacked, AS_TYPED);
  };
  return (
    <Form form={form}>
      <TextField name="extraDays" label={t.extraDays} hint={t.extraHint} required />
      <FormRow>
        <TextField name="carryDays" label={t.carryDays} required />
        <TextField name="carryUntil" label={t.carryUntil} required />
      </FormRow>
      <Box
        sx={{
          display: 'flex',
          flexWrap: 'wrap',
          alignItems: 'center',
          gap: 1,
          fontSize: 13,
          pt: 2,
          borderTop: BORDER,
        }}
      >
        {t.presets}
        {PROVINCES.map((province) => (
          <Button key={province.en} size="small" onClick={() => fill(province)}>
            {province[locale]}
          </Button>
        ))}
      </Box>
      <FormRow>
        <TextField name="childcareDays" label={t.childcareDays} hint={t.presetHint} required />
        <TextField name="childcareAge" label={t.childcareAge} required />
      </FormRow>
      <CheckboxField name="isStacked" label={t.isStacked} />
      <div>
        <SubmitButton>{ui.save}</SubmitButton>
      </div>
    </Form>
  );
}

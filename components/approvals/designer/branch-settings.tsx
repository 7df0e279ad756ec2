import Add from '@mui/icons-material/Add';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { DepartmentPicker } from '@/components/ui/department-picker';
import { FormRow } from '@/components/ui/form/form';
import { IconAction } from '@/components/ui/icon-action';
import { useLocale, useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { DESIGN_LIMITS, type Branch, type Condition } from '@/lib/contract/approval-design';
import { factsOf, type Fact } from '@/lib/contract/approval-rules';
import { useFlow } from './flow-context';
import { Labelled, SelectSetting, TextSetting } from './labelled';
import { designerMessages } from './messages';

const conditionOn = (fact: Fact | undefined): Condition => ({
  fact: fact?.key ?? '',
  operator: fact?.operators[0] ?? 'eq',
  value: '',
});

function ValueSetting({
  fact,
  value,
  onChange,
}: {
  fact: Fact;
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  const { locale } = useLocale();
  const setting = { label: useMessages(designerMessages).value, value, onChange };
  if (fact.type === 'department') {
    return (
      <Labelled label={setting.label}>
        {(id) => (
          <DepartmentPicker
            id={id}
            value={value || null}
            onChange={(next) => onChange(next ?? '')}
          />
        )}
      </Labelled>
    );
  }
  if (fact.type === 'choice')
    return (
      <SelectSetting
        {...setting}
        options={fact.options.map((option) => ({ value: option.zh, label: option[locale] }))}
      />
    );
  return <TextSetting {...setting} maxLength={100} type={fact.type === 'date' ? 'date' : 'text'} />;
}

export function BranchSettings({
  branch,
  onChange,
}: {
  branch: Branch;
  onChange: (branch: Branch) => void;
}): ReactNode {
  const t = useMessages(designerMessages);
  const { locale } = useLocale();
  const facts = factsOf(useFlow().form);
  const { conditions } = branch;
  const set = (next: Condition[]): void => onChange({ ...branch, conditions: next });
  return (
    <>
      <Typography color="textSecondary">{t.conditionsLead}</Typography>
      {conditions.map((condition, at) => {
        const fact = facts.find(({ key }) => key === condition.fact);
        const change = (part: Partial<Condition>): void =>
          set(conditions.with(at, { ...condition, ...part }));
        return (
          <Box
            key={at}
            sx={{
              display: 'grid',
              gridTemplateColumns: 'minmax(0, 1fr)',
              gap: 1,
              p: 1.5,
              border: BORDER,
              borderRadius: 1,
            }}
          >
            <Box sx={{ display: 'flex', alignItems: 'flex-end', gap: 1 }}>
              <SelectSetting
                label={t.fact}
                value={condition.fact}
                options={facts.map(({ key, label }) => ({ value: key, label: label[locale] }))}
                onChange={(key) => change(conditionOn(facts.find((one) => one.key === key)))}
              />
              <IconAction
                label={t.remove(t.branchName(at + 1))}
                onClick={() => set(conditions.toSpliced(at, 1))}
              >
                <Close />
              </IconAction>
            </Box>
            {fact && (
              <FormRow>
                <SelectSetting
                  label={t.operator}
                  value={condition.operator}
                  options={fact.operators.map((value) => ({ value, label: t[value] }))}
                  onChange={(operator) => change({ operator })}
                />
                <ValueSetting
                  fact={fact}
                  value={condition.value}
                  onChange={(value) => change({ value })}
                />
              </FormRow>
            )}
          </Box>
        );
      })}
      <Button
        startIcon={<Add />}
        disabled={conditions.length >= DESIGN_LIMITS.conditions}
        onClick={() => set([...conditions, conditionOn(facts[0])])}
        sx={{ alignSelf: 'flex-start' }}
      >
        {t.addCondition}
      </Button>
    </>
  );
}

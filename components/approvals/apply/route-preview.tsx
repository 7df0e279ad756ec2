import { useEffect, type ReactNode } from 'react';
import Typography from '@mui/material/Typography';
import { useFormContext, useWatch } from 'react-hook-form';
import { PeopleField } from '@/components/ui/form/picker-fields';
import { useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { useSettled } from '@/components/ui/use-settled';
import { previewRoute } from '@/lib/contract/approvals';
import { approvalMessages } from '../messages';
import { Stops } from '../parts';
import { StepStop } from '../timeline';

/** A step appears with the values that lead to it, so its place in the form is made then. */
function Choice({ stepKey }: { stepKey: string }): ReactNode {
  const t = useMessages(approvalMessages);
  const { setValue } = useFormContext();
  const name = `choices.${stepKey}`;
  const isReady = useWatch({ name }) !== undefined;
  useEffect(() => {
    if (!isReady) setValue(name, []);
  }, [isReady, name, setValue]);
  return isReady && <PeopleField name={name} label={t.colleague} />;
}

/** Inside a form that has `choices`. `id` is that of a returned request. */
export function RoutePreview({
  kindId,
  id,
  applicantId,
  subjectId,
  values,
}: {
  kindId: string;
  id?: string;
  applicantId?: string;
  subjectId?: string;
  values: Record<string, unknown>;
}): ReactNode {
  const t = useMessages(approvalMessages);
  const choices: unknown = useWatch({ name: 'choices' });
  const asked = JSON.parse(useSettled(JSON.stringify({ values, choices }))) as {
    values: typeof values;
  };
  const route = useCall(
    previewRoute,
    { kindId, id, applicantId, subjectId, ...asked },
    { keepPrevious: true, quiet: true },
  );
  return (
    <Panel title={t.route}>
      <Loaded query={route}>
        {({ list }) => (
          <Stops label={t.route}>
            {list.map((step) => (
              <StepStop key={step.key} step={step}>
                {step.by === 'choice' ? <Choice stepKey={step.key} /> : undefined}
              </StepStop>
            ))}
          </Stops>
        )}
      </Loaded>
      <Typography variant="caption" color="textSecondary">
        {t.routeFollows}
      </Typography>
    </Panel>
  );
}

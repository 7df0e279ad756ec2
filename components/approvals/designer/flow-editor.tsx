import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import type { Branch, Design, Step } from '@/lib/contract/approval-design';
import { allSteps } from '@/lib/contract/approval-rules';
import { listDepartments } from '@/lib/contract/directory';
import { BranchSettings } from './branch-settings';
import { mapSteps } from './edit-design';
import { FlowContext, type Draft } from './flow-context';
import { FlowNode, ON_THE_LINE } from './flow-node';
import { FlowSteps } from './flow-steps';
import { designerMessages } from './messages';
import { StepSettings } from './step-settings';

const CANVAS = {
  display: 'flex',
  p: 3,
  overflowX: 'auto',
  border: BORDER,
  borderRadius: 1.5,
  bgcolor: 'background.default',
};

interface FlowEditorProps extends Design, Pick<Draft, 'people' | 'roles' | 'posts'> {
  faulty: string[];
  onChange: (flow: Step[]) => void;
  onPeople: (people: Draft['people']) => void;
}

export function FlowEditor({
  form,
  flow,
  people,
  roles,
  posts,
  faulty,
  onChange,
  onPeople,
}: FlowEditorProps): ReactNode {
  const t = useMessages(designerMessages);
  const [openKey, open] = useState<string>();
  const department = useCall(listDepartments, {}).data?.list ?? [];
  const steps = allSteps(flow);
  const step = steps.find(({ key }) => key === openKey);
  const branch = steps.flatMap(({ branches }) => branches).find(({ key }) => key === openKey);
  const setStep = (changed: Step): void =>
    onChange(mapSteps(flow, (one) => (one.key === changed.key ? changed : one)));
  const setBranch = (changed: Branch): void =>
    onChange(
      mapSteps(flow, (one) => ({
        ...one,
        branches: one.branches.map((other) => (other.key === changed.key ? changed : other)),
      })),
    );
  const close = (): void => open(undefined);
  const finish = (
    <Button variant="contained" color="primary" onClick={close}>
      {t.finish}
    </Button>
  );

  return (
    <FlowContext
      value={{
        form,
        faulty,
        open,
        addPeople: onPeople,
        names: { people, role: roles, post: posts, department },
      }}
    >
      <Box role="group" aria-label={t.flow} sx={CANVAS}>
        <Box sx={{ ...ON_THE_LINE, mx: 'auto' }}>
          <FlowNode tone="info" title={t.applicant} />
          <FlowSteps steps={flow} onChange={onChange} />
          <FlowNode tone="info" title={t.end} />
        </Box>
      </Box>
      {(step ?? branch) && (
        <Dialog
          variant="side"
          width={440}
          title={t[step?.type ?? 'branch']}
          actions={finish}
          onClose={close}
        >
          {step && <StepSettings step={step} onChange={setStep} />}
          {branch && <BranchSettings branch={branch} onChange={setBranch} />}
        </Dialog>
      )}
    </FlowContext>
  );
}

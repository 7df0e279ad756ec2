import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { Fragment, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useLocale, useMessages } from '@/components/ui/locale';
import { DESIGN_LIMITS, type Branch, type Step } from '@/lib/contract/approval-design';
import { APPROVER_NAMES, factsOf, labelOfValue } from '@/lib/contract/approval-rules';
import { newBranch, newStep, withoutBranch } from './edit-design';
import { useFlow } from './flow-context';
import { AddStep, FlowNode, LINE, ON_THE_LINE } from './flow-node';
import { designerMessages } from './messages';
import { canBeSeveral } from './step-settings';

/** The lines across, above and below, stop at the middle of the outer branches. */
const LANE = {
  ...ON_THE_LINE,
  px: 1.5,
  pt: 3.5,
  bgcolor: 'background.default',
  '&::after': {
    content: '""',
    position: 'absolute',
    inset: 0,
    borderTop: LINE,
    borderBottom: LINE,
    pointerEvents: 'none',
  },
  '&:first-of-type::after': { left: 'calc(50% - 1px)' },
  '&:last-of-type::after': { right: 'calc(50% - 1px)' },
};

function StepNode({ step, onRemove }: { step: Step; onRemove: () => void }): ReactNode {
  const t = useMessages(designerMessages);
  const { locale } = useLocale();
  const { names, faulty, open } = useFlow();
  const { key, type, by, ids } = step;
  const named = by === 'people' || by === 'role' || by === 'post' ? names[by] : undefined;
  const who = named
    ? ids.flatMap((id) => named.find((one) => one.id === id)?.name ?? []).join(', ') || t.notChosen
    : APPROVER_NAMES[by][locale];
  const how =
    type === 'approver' && canBeSeveral(step) && !(by === 'people' && ids.length < 2)
      ? `\n${t[step.mode]}`
      : '';
  return (
    <FlowNode
      tone={type === 'cc' ? 'success' : 'primary'}
      title={step.name || t[type]}
      detail={who + how}
      isFaulty={faulty.includes(key)}
      onOpen={() => open(key)}
      onRemove={onRemove}
    />
  );
}

function ConditionNode({
  branch,
  number,
  onRemove,
}: {
  branch: Branch;
  number: number;
  onRemove: () => void;
}): ReactNode {
  const t = useMessages(designerMessages);
  const { locale } = useLocale();
  const { form, names, faulty, open } = useFlow();
  const lines = branch.conditions.map(({ fact, operator, value }) => {
    const { label, options } = factsOf(form).find(({ key }) => key === fact) ?? {};
    return `${label?.[locale] ?? '?'} ${t[operator]} ${operator === 'within' ? (names.department.find(({ id }) => id === value)?.name ?? '') : labelOfValue(value, options)[locale]}`;
  });
  return (
    <FlowNode
      tone="warning"
      title={t.branchName(number)}
      detail={lines.join('\n') || t.noCondition}
      isFaulty={faulty.includes(branch.key)}
      onOpen={() => open(branch.key)}
      onRemove={onRemove}
    />
  );
}

function Branches({
  step,
  depth,
  onReplace,
}: {
  step: Step;
  depth: number;
  onReplace: (steps: Step[]) => void;
}): ReactNode {
  const t = useMessages(designerMessages);
  const confirm = useConfirm();
  const { branches } = step;
  const set = (next: Branch[]): void => onReplace([{ ...step, branches: next }]);
  const remove = async ({ key, steps }: Branch): Promise<void> => {
    if (
      steps.length === 0 ||
      (await confirm({ title: t.removeTitle, action: t.removeAction, danger: true }))
    )
      onReplace(withoutBranch(step, key));
  };
  return (
    <>
      <Button
        size="small"
        disabled={branches.length >= DESIGN_LIMITS.branches}
        onClick={() => set(branches.toSpliced(-1, 0, newBranch()))}
        sx={{
          zIndex: 1,
          mb: '-14px',
          borderRadius: 4,
          '&, &:hover': { bgcolor: 'background.paper' },
        }}
      >
        {t.addBranch}
      </Button>
      <Box sx={{ display: 'flex' }}>
        {branches.map((branch, at) => (
          <Box
            key={branch.key}
            role="group"
            aria-label={at < branches.length - 1 ? t.branchName(at + 1) : t.otherwise}
            sx={LANE}
          >
            {at < branches.length - 1 ? (
              <ConditionNode branch={branch} number={at + 1} onRemove={() => void remove(branch)} />
            ) : (
              <FlowNode tone="info" title={t.otherwise} detail={t.otherwiseDetail} />
            )}
            <FlowSteps
              steps={branch.steps}
              depth={depth + 1}
              onChange={(steps) => set(branches.with(at, { ...branch, steps }))}
            />
          </Box>
        ))}
      </Box>
    </>
  );
}

/** Steps down a line, with a place to add one before, between and after them. */
export function FlowSteps({
  steps,
  depth = 0,
  onChange,
}: {
  steps: Step[];
  depth?: number;
  onChange: (steps: Step[]) => void;
}): ReactNode {
  const { open } = useFlow();
  const types: Step['type'][] =
    depth < DESIGN_LIMITS.depth ? ['approver', 'cc', 'branch'] : ['approver', 'cc'];
  const add = (at: number, type: Step['type']): void => {
    const step = newStep(type);
    onChange(steps.toSpliced(at, 0, step));
    open(step.branches[0]?.key ?? step.key);
  };
  return (
    <>
      {steps.map((step, at) => (
        <Fragment key={step.key}>
          <AddStep types={types} onAdd={(type) => add(at, type)} />
          {step.type === 'branch' ? (
            <Branches
              step={step}
              depth={depth}
              onReplace={(next) => onChange(steps.toSpliced(at, 1, ...next))}
            />
          ) : (
            <StepNode step={step} onRemove={() => onChange(steps.toSpliced(at, 1))} />
          )}
        </Fragment>
      ))}
      <AddStep types={types} onAdd={(type) => add(steps.length, type)} />
    </>
  );
}

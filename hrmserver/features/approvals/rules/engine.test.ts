import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Refusal } from '@/hrmserver/platform/refusal';
import { design, MODES, type Step } from '@/lib/contract/approval-design';
import { DECISIONS } from '@/lib/contract/approvals';
import { begin, decide, mayActOn, passedSteps, stop } from './actions';
import { replaceAbsent } from './advance';
import { checkDesign } from './check-design';
import { routeOf } from './route';
import { currentTasks, hasAgreed, isOpen, isUnderWay, type Run, type World } from './run';
import { readValues } from './values';

const APPLICANT = 1;
const person = fc.integer({ min: 1, max: 7 });

const anyStep = fc.record({
  type: fc.constantFrom('approver', 'approver', 'cc'),
  mode: fc.constantFrom(...MODES),
  ids: fc.array(person, { maxLength: 4 }),
});

const anyMove = fc.record({
  kind: fc.constantFrom<string>('approve', 'approve', 'approve', 'leave', 'withdraw', ...DECISIONS),
  pick: fc.nat(20),
  other: person,
  isDelegated: fc.boolean(),
});

test('in any flow, whatever people do, someone can act, and only real approvals end it', async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(
      fc.array(anyStep, { maxLength: 5 }),
      fc.array(anyMove, { maxLength: 40, size: 'max' }),
      async (steps, moves) => {
        const flow = [...steps, { type: 'approver', ids: [2] }].map((step, at) => ({
          ...step,
          key: `s${at}`,
          by: 'people',
        }));
        const route = design.parse({ form: [], flow }).flow;
        const gone = new Set<number>();
        const activeAmong = async (ids: number[]) => ids.filter((id) => !gone.has(id));
        const world: World = {
          activeAmong,
          namedBy: (step) => activeAmong(step.ids.map(Number)),
          superiors: () => activeAmong([6]),
          admins: () => activeAmong([APPLICANT, 7]),
        };
        let run: Run = {
          applicantId: APPLICANT,
          status: 'returned',
          round: 0,
          pass: 0,
          route: [],
          at: -1,
          tasks: [],
          happened: [],
        };

        for (const { kind, pick, other, isDelegated } of moves) {
          if (!isUnderWay(run)) break;
          const next = structuredClone(run);
          const pending = next.tasks.filter(({ status }) => status === 'pending');
          const task = pending[pick % pending.length]!;
          try {
            if (next.status === 'returned') await begin(next, route, world);
            else if (kind === 'withdraw') {
              if (pick === 0) stop(next, 'withdrawn', {});
            } else if (kind === 'leave') {
              if (other !== APPLICANT) gone.add(other);
              await replaceAbsent(next, world, pick % 8);
            } else if (kind !== 'reject' || pick < 4) {
              const actor =
                isDelegated && mayActOn(next, task, other, [task.userId]) ? other : task.userId;
              const stepKey = passedSteps(next)[pick % 3]?.key;
              await decide(
                next,
                task,
                actor,
                { action: kind as any, comment: 'x', userId: other, stepKey },
                world,
              );
            }
            run = next;
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
          }

          const open = run.tasks.filter(isOpen);
          const mayAct = open.filter(
            (one) => !gone.has(one.userId) && mayActOn(run, one, one.userId, []),
          );
          expect([mayAct.length > 0, open.length > 0]).toEqual(
            Array(2).fill(run.status === 'running'),
          );
          expect(run.tasks.flatMap(({ userId, actorId }) => [userId, actorId])).not.toContain(
            APPLICANT,
          );
          const counted = currentTasks(run).filter((one) => isOpen(one) || hasAgreed(one));
          expect(new Set(counted.map((one) => one.actorId ?? one.userId)).size).toBe(
            counted.length,
          );
        }

        run.happened.forEach(({ kind }) => seen.add(kind));
        expect(run.happened.filter(({ kind }) => kind === 'finished')).toHaveLength(
          run.status === 'approved' ? 1 : 0,
        );
        for (const { key, mode } of run.status === 'approved'
          ? route.filter(({ type }) => type === 'approver')
          : []) {
          const { pass } = run.tasks.findLast(({ stepKey }) => stepKey === key)!;
          const last = run.tasks.filter(
            (task) => task.pass === pass && task.status !== 'transferred',
          );
          expect(last.some(hasAgreed)).toBe(true);
          expect(mode === 'any' || last.every(hasAgreed)).toBe(true);
        }
      },
    ),
    { seed: 8, numRuns: 1500 },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'finished',
      'merged',
      'handedOver',
      'stranded',
      'addedBefore',
      'resubmitted',
    ]),
  );
});

const FORM = [
  { key: 'amount', type: 'money', label: '金额' },
  { key: 'kind', type: 'choice', label: '类别', options: ['甲', '乙'] },
  {
    key: 'lines',
    type: 'table',
    label: '明细',
    columns: [
      { key: 'sum', type: 'money', label: '小计', isRequired: true },
      { key: 'note', type: 'text', label: '备注' },
    ],
  },
];
const approver = (key: string, more = {}) => ({ key, type: 'approver', ...more });
const branching = (conditions: object[]) => ({
  key: 'fork',
  type: 'branch',
  branches: [
    { key: 'when', conditions, steps: [approver('yes')] },
    { key: 'else', steps: [approver('no')] },
  ],
});

test.each([
  [['amount', 'gt', '999.99'], { amount: '1,000' }, 'yes'],
  [['amount', 'gt', '1000'], { amount: '200' }, 'no'],
  [['amount', 'le', '1000'], {}, 'no'],
  [['kind', 'ne', '甲'], {}, 'no'],
  [['kind', 'ne', '甲'], { kind: '乙' }, 'yes'],
  [['lines.sum', 'eq', '0.3'], { lines: [{ sum: 0.1 }, {}, { sum: '0.2' }] }, 'yes'],
  [['applicant.department', 'within', '4'], {}, 'yes'],
  [['applicant.department', 'within', '5'], {}, 'no'],
])('%j with %j goes to %s', ([fact, operator, value], given, expected) => {
  const parsed = design.parse({ form: FORM, flow: [branching([{ fact, operator, value }])] });
  const route: Step[] = routeOf(parsed, readValues(parsed.form, given).values, [9, 4]);
  expect(route.map(({ key }) => key)).toEqual([expected]);
});

test('each value at fault is named, by its place in what was sent', () => {
  const { form } = design.parse({ form: FORM, flow: [] });
  const { values, faults } = readValues(form, {
    amount: '-1',
    kind: '丙',
    lines: [{}, { note: 'a' }, { sum: '1.005' }],
    other: 'x',
  });
  expect(Object.keys(faults)).toEqual([
    'values.amount',
    'values.kind',
    'values.lines.1.sum',
    'values.lines.2.sum',
  ]);
  expect(Object.keys(values)).toEqual(['lines']);
});

test.each([
  [[{ key: 'a', type: 'cc' }], 'Every path needs an approver'],
  [
    [
      {
        key: 'f',
        type: 'branch',
        branches: [
          {
            key: 'x',
            conditions: [{ fact: 'amount', operator: 'gt', value: '1' }],
            steps: [approver('a')],
          },
          { key: 'y', steps: [] },
        ],
      },
    ],
    'Every path needs an approver',
  ],
  [[approver('a'), approver('a')], 'the same key'],
  [[approver('a', { by: 'role' })], 'names no person'],
  [[approver('a', { by: 'people', ids: [3] })], 'is disabled'],
  [[branching([])], 'no condition yet'],
  [[branching([{ fact: 'gone', operator: 'eq', value: '1' }])], 'is gone'],
  [[branching([{ fact: 'amount', operator: 'gt', value: 'much' }])], 'incomplete'],
  [[branching([{ fact: 'kind', operator: 'eq', value: '丙' }])], 'is gone'],
])('a flow cannot be published (%#)', (flow, cause) => {
  const problems = checkDesign(design.parse({ form: FORM, flow }), {
    people: ['2'],
    role: [],
    post: [],
    department: [],
  });
  expect(problems.map(({ message }) => message.en)).toEqual([expect.stringContaining(cause)]);
});

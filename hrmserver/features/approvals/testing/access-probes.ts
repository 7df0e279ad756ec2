import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import type { Client } from '@/hrmserver/testing/client';

export const NOTE = { key: 'note', type: 'text', label: '说明' };

export const step = (key: string, people: Client[], more = {}) => ({
  key,
  type: 'approver',
  by: 'people',
  ids: people.map(({ id }) => id),
  ...more,
});

/** Publishes a new kind, and gives its id. */
export async function addKind(
  admin: Client,
  flow: object[],
  form: object[] = [NOTE],
  settings = {},
): Promise<number> {
  const { id } = await admin.ok('POST /approvalKind/create', { name: '测试', ...settings });
  const { problems } = await admin.ok('PUT /approvalKind/design', {
    id,
    form,
    flow,
    publish: true,
  });
  if (problems.length > 0) throw new Error(JSON.stringify(problems));
  return id;
}

export const approvalProbes: AccessProbes = async (admin, insider) => {
  const apply = async (applicant: Client, approver: Client) => {
    const kindId = await addKind(admin, [step('one', [approver])]);
    return (await applicant.ok('POST /approval/submit', { kindId, values: {} })).id;
  };
  const [own, withdrawn, cancelled] = [
    await apply(insider, admin),
    await apply(insider, admin),
    await apply(insider, admin),
  ];
  const { taskId } = await insider.ok('GET /approval/get', { id: await apply(admin, insider) });
  const period = { startDate: '2026-12-01', endDate: '2026-12-02' };
  const delegation = await insider.ok('POST /approvalDelegation/create', {
    delegateId: admin.id,
    ...period,
  });
  return {
    'GET /approval/get': { fields: { id: own }, isOpenToHr: true },
    'POST /approval/comment': { fields: { id: own, comment: 'Hello' }, isOpenToHr: true },
    'POST /approval/nudge': { fields: { id: own } },
    'POST /approval/withdraw': { fields: { id: withdrawn } },
    'POST /approval/manage': {
      fields: { id: cancelled, comment: 'Stop' },
      isOpenToHr: true,
      insider: admin,
    },
    'POST /approval/decide': { fields: { taskId, action: 'approve' } },
    'DELETE /approvalDelegation/delete': { fields: delegation },
  };
};

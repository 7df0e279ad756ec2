import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const checklistProbes: AccessProbes = async (admin, insider) => {
  const leaver = { name: 'Listed', loginName: 'listed', managerId: insider.id };
  const { id } = await admin.ok('POST /staff/create', leaver);
  await admin.ok('POST /staff/leave', { id, leaveDate: '2026-12-31' });
  const [task] = (await insider.ok('GET /checklist/myTasks', { keyword: 'listed' })).list;
  return {
    'GET /checklist/detail/{id}': {
      path: `/checklist/detail/${task.checklistId}`,
      isOpenToFinance: true,
    },
    'PUT /checklist/tick': { fields: { id: task.id, isDone: true }, isOpenToHr: true },
  };
};

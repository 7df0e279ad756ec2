import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const leaveProbes: AccessProbes = async (admin, insider) => {
  const { list } = await insider.ok('GET /leave/type/list');
  const typeId = list.find(({ name }: { name: string }) => name === '事假').id;
  const on = (day: string): object => ({ typeId, userId: insider.id, firstDay: day, lastDay: day });
  const { id } = await insider.ok('POST /leave/submit', on('2026-04-01'));
  const { taskId } = await admin.ok('GET /approval/get', { id });
  await admin.ok('POST /approval/decide', { taskId, action: 'approve' });
  const isOpenToHr = true;
  return {
    'GET /leave/account': { isOpenToHr, fields: { pool: 'annual', userId: insider.id } },
    'POST /leave/quote': { isOpenToHr, fields: on('2026-04-02') },
    'POST /leave/submit': { isOpenToHr, fields: on('2026-04-02') },
    'POST /leave/cancel': { isOpenToHr, fields: { id, fromDay: '2026-04-01' } },
  };
};

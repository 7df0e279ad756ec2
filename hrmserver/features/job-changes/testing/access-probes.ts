import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const jobChangeProbes: AccessProbes = async (admin, insider) => {
  const resignation = {
    userId: insider.id,
    leaveDate: '2026-12-31',
    leaveReason: 'resigned',
    reason: 'Moving away',
  };
  const { id: userId } = await admin.ok('POST /staff/create', {
    loginName: 'mover',
    name: 'Mover',
    managerId: insider.id,
  });
  const { id: rankId } = await admin.ok('POST /sysRank/create', { name: 'Probe rank' });
  const { kindId } = await admin.ok('GET /jobChange/form', { kind: 'transfer' });
  const { draft } = await admin.ok('GET /approvalKind/get', { id: kindId });
  await admin.ok('PUT /approvalKind/design', {
    ...draft,
    id: kindId,
    flow: draft.flow.slice(0, 1),
    publish: true,
  });
  const { id } = await admin.ok('POST /jobChange/transfer', {
    userId,
    rankId,
    type: 'promotion',
    day: '2026-12-01',
    reason: 'Earned',
  });
  const { taskId } = await insider.ok('GET /approval/get', { id });
  await insider.ok('POST /approval/decide', { taskId, action: 'approve' });
  return {
    'GET /jobChange/present': { fields: { userId: insider.id }, isOpenToHr: true },
    'POST /jobChange/leaving': { fields: resignation, isOpenToHr: true },
    'GET /jobChange/get': { fields: { id }, isOpenToHr: true, insider: admin },
    'POST /jobChange/cancel': { fields: { id, note: 'Put off' }, isOpenToHr: true, insider: admin },
  };
};

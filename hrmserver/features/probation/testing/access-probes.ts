import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const probationProbes: AccessProbes = async (admin, insider) => {
  const open = async (userId: number) =>
    (await admin.ok('POST /probation/open', { userId, endDate: '2026-03-31' })).id;
  const onProbation = { employmentType: 'probation' };
  const { id: userId } = await admin.ok('POST /staff/create', {
    loginName: 'on-probation',
    name: 'New',
    managerId: insider.id,
    ...onProbation,
  });
  const { version } = await admin.ok('GET /staff/get', { id: insider.id });
  await admin.ok('PUT /staff/update', { id: insider.id, version, ...onProbation });
  const [theirs, own] = [await open(userId), await open(insider.id)];
  return {
    'GET /probation/get': { fields: { id: own }, isOpenToHr: true },
    'PUT /probation/summary': { fields: { id: own, summary: 'It went well' } },
    'POST /probation/assess': {
      fields: { reviewId: theirs, outcome: 'confirm', score: 80, comment: 'Good' },
      isOpenToHr: true,
    },
  };
};

import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const claimProbes: AccessProbes = async (_admin, insider) => {
  const { entities } = await insider.ok('GET /claim/form');
  const { id } = await insider.ok('POST /claim/advance', {
    title: 'A trip',
    amount: '500',
    dueDate: '2026-06-01',
    entityId: entities[0]?.id,
  });
  return { 'GET /claim/get': { fields: { id }, isOpenToFinance: true } };
};

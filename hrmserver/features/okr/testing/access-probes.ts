import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const okrProbes: AccessProbes = async (_, insider) => {
  const objective = {
    title: 'Grow',
    period: '2026-Q1',
    ownerId: insider.id,
    keyResults: [{ title: 'Users', start: 0, target: 10 }],
  };
  for (let count = 0; count < 3; count++) await insider.ok('POST /okr/create', objective);
  const [edited, archived, checked] = (await insider.ok('GET /okr/page')).list;
  return {
    'POST /okr/create': { fields: objective, isOpenToHr: true },
    'PUT /okr/update': { fields: edited, isOpenToHr: true },
    'POST /okr/archive': { fields: { id: archived.id, isArchived: true }, isOpenToHr: true },
    'POST /okr/checkIn': { fields: { list: checked.keyResults }, isOpenToHr: true },
  };
};

import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const suggestionProbes: AccessProbes = async (admin, insider) => {
  const box = { name: 'Probe', handlerIds: [insider.id] };
  const { id: boxId } = await admin.ok('POST /suggestionBox/create', box);
  const form = { boxId, title: 'Tea', content: 'More of it', isPublic: true };
  const { id } = await insider.ok('POST /suggestion/create', form);
  return {
    'GET /suggestion/page': { fields: { boxId, view: 'handle' } },
    'GET /suggestion/get': { fields: { id } },
    'POST /suggestion/reply': { fields: { id, content: 'Green' } },
    'POST /suggestion/handle': { fields: { id, outcome: 'inProgress' } },
    'POST /suggestion/moderate': { fields: { id, isPublic: false } },
  };
};

import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const interviewProbes: AccessProbes = async (admin, insider) => {
  const { id: openingId } = await admin.ok('POST /job/opening/create', { title: 'Clerk' });
  const { id } = await admin.ok('POST /job/candidate/create', {
    openingId,
    name: 'Sam',
    email: 'sam@candidate.example',
  });
  const round = await admin.ok('POST /job/round/save', {
    candidateId: id,
    title: 'First',
    place: 'Here',
    day: '2026-03-01',
    time: '10:00',
    minutes: 30,
    panelIds: [insider.id],
  });
  return {
    'GET /job/candidate/get': { fields: { id }, isOpenToHr: true },
    'POST /job/round/feedback': { fields: { id: round.id, verdict: 'yes', comment: 'Good' } },
  };
};

import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const grantProbes: AccessProbes = async (_admin, insider) => {
  const [{ target }] = (await insider.ok('GET /accessRequest/options')).list;
  const fields = await insider.ok('POST /accessRequest/submit', {
    target,
    lastDay: '2026-04-01',
    reason: 'Work',
  });
  return { 'POST /accessRequest/revoke': { fields } };
};

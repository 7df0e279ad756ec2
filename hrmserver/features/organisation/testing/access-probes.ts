import type { AccessProbes } from '@/hrmserver/testing/access-probes';

export const organisationProbes: AccessProbes = async (_admin, insider) => ({
  'GET /staff/get': { fields: { id: insider.id }, isOpenToHr: true },
  'GET /staff/history': { fields: { id: insider.id }, isOpenToHr: true },
});

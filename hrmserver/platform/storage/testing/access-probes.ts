import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { formOf } from '@/hrmserver/testing/client';

export const storageProbes: AccessProbes = async (_admin, insider) => {
  const { id, url } = await insider.ok('POST /storage', formOf({ 'own.txt': 'mine' }));
  return {
    'GET /storage/getStorageEncryptUrl/{id}': { path: `/storage/getStorageEncryptUrl/${id}` },
    'GET /common/download': { fields: { fileName: url } },
    'GET /common/download/resource': { fields: { resource: url } },
  };
};

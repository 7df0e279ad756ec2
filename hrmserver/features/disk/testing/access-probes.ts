import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { formOf } from '@/hrmserver/testing/client';

export const diskProbes: AccessProbes = async (admin, insider) => {
  const folderId = (await insider.ok('GET /disk/folder')).folder.id;
  const form = (name: string) => formOf({ [name]: name }, { folderId, whenTaken: 'version' });
  const add = async (name: string) => (await insider.ok('POST /disk/upload', form(name))).id;
  const binned = async (name: string) => {
    const ids = [await add(name)];
    await insider.ok('POST /disk/delete', { ids });
    return { fields: { ids } };
  };
  const id = await add('a.txt');
  await add('a.txt');
  await add('a.txt');
  const inner = await insider.ok('POST /disk/folder', { folderId, name: 'inner' });
  await insider.ok('POST /disk/share', { id, userIds: [admin.id], right: 'view' });
  const [share] = (await insider.ok('GET /disk/sharing', { id })).shares;
  const link = await insider.ok('POST /disk/link', { id, days: 1 });

  return {
    'GET /disk/folder': { fields: { id: folderId } },
    'GET /disk/item': { fields: { id } },
    'GET /storage/disk/{id}': { path: `/storage/disk/${id}` },
    'GET /disk/checkZip': { fields: { ids: [id] } },
    'GET /disk/zip': { fields: { ids: [id] } },
    'GET /disk/versions': { fields: { id } },
    'GET /disk/sharing': { fields: { id } },
    'POST /disk/folder': { fields: { folderId, name: 'new' } },
    'POST /disk/path': { fields: { folderId, path: 'x/y' } },
    'POST /disk/checkUpload': { fields: { folderId, names: [], totalBytes: 1, largestBytes: 1 } },
    'POST /disk/upload': { fields: form('b.txt') },
    'POST /disk/rename': { fields: { id, name: 'c.txt' } },
    'POST /disk/move': { fields: { ids: [await add('moved.txt')], folderId: inner.id } },
    'POST /disk/delete': { fields: { ids: [await add('deleted.txt')] } },
    'POST /disk/restore': await binned('restored.txt'),
    'POST /disk/purge': await binned('purged.txt'),
    'POST /disk/versions': { fields: formOf({ 'a.txt': 'newer' }, { id }) },
    'POST /disk/versions/restore': { fields: { id, version: 1 } },
    'POST /disk/versions/delete': { fields: { id, version: 2 } },
    'POST /disk/share': { fields: { id, userIds: [admin.id], right: 'view' } },
    'POST /disk/unshare': { fields: { id, shareId: share.id } },
    'POST /disk/link': { fields: { id, days: 1 } },
    'POST /disk/link/revoke': { fields: { id, linkId: link.id } },
  };
};

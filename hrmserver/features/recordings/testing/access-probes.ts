import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { formOf, type Client } from '@/hrmserver/testing/client';
import { chimes } from '../chimes';

export async function addRecording(client: Client, fields = {}) {
  const audio = formOf({ '例会.wav': chimes(2) });
  const { mp3Storage } = await client.ok('POST /recordFiles/recordFileUpLoad', audio);
  const form = { originalFileName: '例会', recordSrc: mp3Storage.url, ...fields };
  return { ...form, ...(await client.ok('POST /recordFiles/create', form)) };
}

export const recordingProbes: AccessProbes = async (_admin, insider) => {
  const kept = await addRecording(insider, { ifOpen: '0' });
  const doomed = await addRecording(insider);
  return {
    'GET /recordFiles/{id}': { path: `/recordFiles/${kept.id}` },
    'POST /recordFiles/saveRecord': { fields: kept },
    'POST /recordFiles/delete/{id}': { path: `/recordFiles/delete/${doomed.id}` },
  };
};

import { sound, type Files } from './files';
import { table } from './table';
import { matching, paged, required, type Routes, type Row } from './wire';

const RECORDING =
  'originalFileName fileName recordSrc mp3Storage accStore recordTag ifOpen recordTime recordContent ' +
  'extraFile attachs createBy userName';

/** Tags come separated by semicolons, and go back separated by commas. */
const stored = (form: Row) => ({ ...form, recordTag: form.recordTag?.replaceAll(';', ',') });

export function recordings(files: Files) {
  const records = table('id', RECORDING, [
    {
      id: 1864000000000000061n,
      originalFileName: '年度预算会',
      recordSrc: files.put('budget.wav', 'audio/wav', sound(30)).url,
      recordTag: '预算,年度',
      ifOpen: '1',
      recordTime: '2026-11-20 14:00:00',
      createBy: 9,
      userName: '钱小账',
    },
  ]);

  const routes: Routes = {
    'GET /recordFiles/getAllTageName': () =>
      [...new Set(records.rows.flatMap(({ recordTag }) => recordTag?.split(',') ?? []))].join(','),
    'POST /recordFiles/queryList': ({ body }) => {
      const found = matching(records.rows, body, 'recordTag', 'createBy');
      const { list, total } = paged(found, body.page, body.limit);
      return { list, total };
    },
    'GET /recordFiles/{id}': ({ id }) => records.find(id),
    'POST /recordFiles/recordFileUpLoad': async ({ file }) => {
      const { url, name } = await files.keep(file);
      return { mp3Storage: { url }, uploadFileName: name, accStore: null };
    },
    'POST /recordFiles/create': ({ body, user }) => {
      required(body, 'recordSrc', 'originalFileName');
      records.add({ ...stored(body), createBy: user.id, userName: user.name });
    },
    'POST /recordFiles/saveRecord': ({ body }) => records.update(stored(body)),
    'POST /recordFiles/delete/{id}': ({ id }) => records.remove(id),
  };

  return { records, routes };
}

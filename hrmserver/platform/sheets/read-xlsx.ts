import { fork } from 'node:child_process';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { packageRoot } from '../database/migrations';
import { badFile, LIMITS, overLimit, type Grid, type Limit } from './limits';

const PARSER = join(packageRoot(), 'hrmserver/platform/sheets/parse-xlsx.mjs');

const twoAtATime = pLimit(2);

interface Outcome {
  grids?: Grid[];
  limit?: Limit;
}

function parseApart(path: string): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const parser = fork(PARSER, [path, JSON.stringify(LIMITS)], {
      execArgv: [`--max-old-space-size=${LIMITS.heapMegabytes}`],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      timeout: LIMITS.seconds * 1000,
    });
    parser.on('message', resolve);
    parser.on('error', reject);
    parser.on('close', (code, signal) => {
      if (signal) resolve({ limit: 'effort' });
      else reject(new Error(`The workbook parser ended with code ${code}`));
    });
  });
}

export async function readXlsx(path: string): Promise<Grid[]> {
  const { grids, limit } = await twoAtATime(parseApart, path);
  if (grids) return grids;
  if (limit) throw overLimit(limit);
  throw badFile({
    zh: '文件已损坏，或不是 .xlsx 工作簿。请用 Excel 或 WPS 另存为 .xlsx 或 CSV',
    en: 'The file is damaged, or is not an .xlsx workbook; save it again as .xlsx or CSV',
  });
}

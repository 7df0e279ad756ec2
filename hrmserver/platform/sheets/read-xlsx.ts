import { runApart } from '../apart';
import { badFile, LIMITS, overLimit, type Grid, type Limit } from './limits';

interface Outcome {
  grids?: Grid[];
  limit?: Limit;
}

export async function readXlsx(path: string): Promise<Grid[]> {
  const outcome = await runApart<Outcome>({
    script: 'hrmserver/platform/sheets/parse-xlsx.mjs',
    args: [path, JSON.stringify(LIMITS)],
    limits: LIMITS,
  });
  const { grids, limit }: Outcome = outcome ?? { limit: 'effort' };
  if (grids) return grids;
  if (limit) throw overLimit(limit);
  throw badFile({
    zh: '文件已损坏，或不是 .xlsx 工作簿。请用 Excel 或 WPS 另存为 .xlsx 或 CSV',
    en: 'The file is damaged, or is not an .xlsx workbook; save it again as .xlsx or CSV',
  });
}

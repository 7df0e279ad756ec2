import { pageFrom } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { MAX_EXPORT_ROWS, spreadsheetResponse } from '@/hrmserver/platform/http/spreadsheet';
import { STAFF_LABELS } from '@/lib/contract/staff-fields';
import type { Intern } from './find';

export function internSheet(caller: SignedIn, month: string, all: Intern[]): Promise<Response> {
  return spreadsheetResponse(
    caller,
    pageFrom(all, all.length, { page: 1, limit: MAX_EXPORT_ROWS }),
    {
      name: { zh: `实习生计薪天数 ${month}`, en: `Interns' paid days in ${month}` },
      columns: [
        { title: STAFF_LABELS.staffNo, width: 14, value: (row) => row.staffNo },
        { title: STAFF_LABELS.name, width: 16, value: (row) => row.name },
        { title: STAFF_LABELS.deptId, width: 20, value: (row) => row.deptName },
        {
          title: { zh: '工作日', en: 'Working days' },
          width: 14,
          value: (row) => String(row.workdays),
        },
        {
          title: { zh: '计薪天数', en: 'Paid days' },
          width: 12,
          value: (row) => String(row.paidDays ?? ''),
        },
        { title: { zh: '调整原因', en: 'Reason' }, width: 30, value: (row) => row.reason },
      ],
    },
  );
}

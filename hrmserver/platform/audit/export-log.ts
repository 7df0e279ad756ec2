import type { Text } from '@/lib/common/locale';
import type { SignedIn } from '../http/route';
import { spreadsheetResponse } from '../http/spreadsheet';
import { audit, type AuditAction } from './audit';
import type { Log, LogRecord } from './read-log';

export interface LogColumn<Row> {
  title: Text;
  width: number;
  value(row: Row): string;
}

export const logExportedAction: AuditAction = {
  name: 'audit.export',
  label: { zh: '导出日志', en: 'Exported a log' },
};

/** A log as a spreadsheet: when and who, its own columns, and from where. The export is audited. */
export async function exportLog<Row extends LogRecord>(
  caller: SignedIn,
  log: Log<Row>,
  { name, columns }: { name: Text; columns: LogColumn<Row>[] },
): Promise<Response> {
  const response = await spreadsheetResponse(caller, await log.all(), {
    name,
    columns: [
      { title: { zh: '时间', en: 'Time' }, width: 20, value: (row) => row.time },
      { title: { zh: '操作人', en: 'Person' }, width: 14, value: (row) => row.userName },
      ...columns,
      { title: { zh: '来源地址', en: 'Address' }, width: 18, value: (row) => row.address },
      { title: { zh: '登录名', en: 'Login name' }, width: 16, value: (row) => row.loginName },
      { title: { zh: '部门', en: 'Department' }, width: 18, value: (row) => row.deptName },
    ],
  });
  await audit(caller.db, caller, logExportedAction, { target: name.zh });
  return response;
}

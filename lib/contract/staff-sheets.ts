import * as z from 'zod';
import { call, nothing, permission } from './call';
import { flag, importOutcome, importRequest } from './imports';
import { staffFilters } from './staff';

export const IMPORT_STAFF = 'organization:staff:import';
export const EXPORT_STAFF = 'organization:staff:export';

/** Its `fileName` for the template call. */
export const STAFF_TEMPLATE = 'staff';

const text = z.string();

export const importedPerson = z.object({
  row: z.number(),
  action: z.enum(['add', 'change', 'none']),
  /** The fields that change, for someone who is already there. */
  changed: z.array(text),
  loginName: text,
  name: text,
  staffNo: text,
  email: text,
  mobile: text,
  /** In full only where the file gives it in full. */
  idNumber: text,
  hireDate: text,
  /** Its whole path. */
  deptName: text,
  managerName: text,
  postName: text,
});

export const importStaff = call('POST /sysUser/import', {
  summary: 'Add or update people, by login name, from an .xlsx or a CSV: all of them or none',
  access: permission(IMPORT_STAFF),
  bundledOnly: true,
  upload: 'file',
  request: importRequest.extend({
    /** Mail each new person who has an email a link that sets their password. */
    invite: flag.default(false),
  }),
  /** `rows` has those without an error, as they would be stored. */
  reply: importOutcome.extend({ rows: z.array(importedPerson) }),
});

export const exportStaff = call('GET /staff/export', {
  summary: 'The staff list as an .xlsx that can be imported again. Each call is audited',
  access: permission(EXPORT_STAFF),
  bundledOnly: true,
  request: staffFilters.extend({
    /** ID and bank numbers in full, for the people whose numbers the caller may reveal. */
    reveal: flag.default(false),
  }),
  reply: nothing,
  format: 'file',
});

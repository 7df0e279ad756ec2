import { badValue } from '@/hrmserver/platform/refusal';

/** Reads `orderBy`, such as `send_time desc` or `sendTime asc`. It never reaches SQL. */
export function readOrder(orderBy: string | undefined, column: string): 'asc' | 'desc' {
  if (!orderBy) return 'desc';
  const name = column.replace('_', '_?');
  const match = new RegExp(`^(?:${name})?\\s*(asc|desc)?(?:ending)?$`, 'i').exec(orderBy);
  if (match) return match[1]?.toLowerCase() === 'desc' ? 'desc' : 'asc';
  throw badValue('orderBy', {
    zh: `orderBy 应为 “${column} asc” 或 “${column} desc”`,
    en: `orderBy must be "${column} asc" or "${column} desc"`,
  });
}

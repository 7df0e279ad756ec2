import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { startCluster } from '@/testing/postgres-cluster';
import { startService, type Service } from '@/testing/service';

/** Copy `k` of a row has its id plus `k` times this. */
export const ID_STEP = 10_000;

/** A company has one set of these, whatever its size. */
const SHARED =
  `approval_kinds approval_versions checklist_steps claim_categories claim_settings configs
  contract_template_editions contract_templates dictionaries dictionary_entries evaluation_rules
  generators greeting_groups greeting_templates greetings greetings_sent installation job_states
  leave_policy leave_types mail_templates menus nodes notice_groups notices passes pay_city_profiles
  pay_items pay_schemes pay_tax_tables posts ranks role_departments role_menus roles seal_pictures
  seal_templates seals single_use_tokens slides special_days suggestion_boxes system_sender
  system_types systems work_years`.split(/\s+/);

/** References that the database does not declare. */
const UNDECLARED = `audit_entries.user_id visits.user_id menu_clicks.user_id leave_entries.user_id
  leave_slots.user_id received_bodies.mailbox_id approval_requests.dept_id contracts.parent_id
  disk_items.bin_id candidates.entry_id entries.dept_id`.split(/\s+/);

/** Text that must differ between copies, and so ends with the copy's number. */
const NUMBERED = `users.login_name users.staff_no departments.name mailboxes.key mailboxes.address
  outbox.key files.key legal_entities.name staff_records.id_number_digest suggestions.receipt_hash
  claim_lines.invoice_key contracts.number entries.email meeting_rooms.name`.split(/\s+/);

/** Twenty copies have rooms, 100 in all. The others meet in those, in earlier weeks. */
const ROOM_COPIES = 20;
const earlier = (column: string): string => `${column} - k / ${ROOM_COPIES} * interval '7 weeks'`;

const SPECIAL: Record<string, string> = {
  'departments.parent_id': `coalesce(parent_id + k * ${ID_STEP}, id)`,
  'disk_spaces.kind': "case kind when 'company' then 'department' else kind end",
  'meetings.room_id': `room_id + k % ${ROOM_COPIES} * ${ID_STEP}`,
  'meetings.starts_at': earlier('starts_at'),
  'meetings.ends_at': earlier('ends_at'),
  'seal_uses.state': "case state when 'out' then 'returned' else state end",
};

const COLUMNS = `
  select relname as table, attname as name, attidentity <> '' as "isIdentity",
    (select min(confrelid::regclass::text) from pg_constraint
      where conrelid = attrelid and contype = 'f' and attnum = any(conkey)) as target
  from pg_attribute join pg_class on pg_class.oid = attrelid
  where relkind = 'r' and relnamespace = 'public'::regnamespace
    and attnum > 0 and not attisdropped and attgenerated = ''`;

interface Column {
  table: string;
  name: string;
  isIdentity: boolean;
  target: string | null;
}

function valueInCopy({ table, name, isIdentity, target }: Column): string {
  const place = `${table}.${name}`;
  const isId = isIdentity || (target ? !SHARED.includes(target) : UNDECLARED.includes(place));
  if (SPECIAL[place]) return SPECIAL[place];
  if (NUMBERED.includes(place))
    return `case "${name}" when '' then '' else "${name}" || '_' || k end`;
  return isId ? `"${name}" + k * ${ID_STEP}` : `"${name}"`;
}

async function multiply(url: string, times: number): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  // Without triggers and foreign keys, the order of the tables does not matter.
  await client.query('set session_replication_role = replica');
  const { rows: all } = await client.query<Column>(COLUMNS);
  for (const table of new Set(all.map((column) => column.table))) {
    if (SHARED.includes(table)) continue;
    const columns = all.filter((column) => column.table === table);
    const copies = table === 'meeting_rooms' ? Math.min(times, ROOM_COPIES) : times;
    await client.query(
      `insert into ${table} (${columns.map(({ name }) => `"${name}"`).join()}) overriding system value
      select ${columns.map(valueInCopy).join()} from generate_series(1, ${copies - 1}) k, ${table}
      order by k`,
    );
    for (const { name } of columns.filter(({ isIdentity }) => isIdentity))
      await client.query(`select setval(pg_get_serial_sequence($1, $2), $3)`, [
        table,
        name,
        times * ID_STEP,
      ]);
  }
  await client.query('vacuum analyze');
  await client.end();
}

export interface BigCompany extends Service {
  databaseUrl: string;
}

/**
 * The demo on PostgreSQL, `times` over: each copy has its own departments, its 60 people with all their
 * records and history, and accounts such as `staff_7`.
 */
export async function startBigCompany(times: number): Promise<BigCompany> {
  const cluster = await startCluster({ durable: true });
  const env = { DATABASE_URL: cluster.url, HRM_DATA_KEY: randomBytes(32).toString('hex') };
  const demo = await startService('demo', { env });
  await multiply(cluster.url, times);
  return { ...demo, databaseUrl: cluster.url, stop: () => demo.stop().then(cluster.stop) };
}

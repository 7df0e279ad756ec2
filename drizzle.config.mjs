/** @type {import('drizzle-kit').Config} */
export default {
  dialect: 'postgresql',
  casing: 'snake_case',
  schema: './hrmserver/**/tables.ts',
  out: './hrmserver/migrations',
};

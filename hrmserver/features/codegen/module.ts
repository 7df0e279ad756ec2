import { sql } from 'drizzle-orm';
import { installOnce } from '@/hrmserver/platform/database/installation';
import { editedPage } from '@/hrmserver/platform/menus/edited-page';
import type { Module } from '@/hrmserver/platform/module';
import type { Services } from '@/hrmserver/platform/services';
import { addGenerator, codegenRoutes } from './routes';

const DEMO_LABELS = {
  name: '名称',
  category: '类别',
  price: '单价',
  bought_on: '购入日期',
  in_use: '在用',
  created_at: '登记时间',
};

/** A table as a developer would draft it. */
async function addDemoTable(services: Services): Promise<undefined> {
  await installOnce(services.db, 'demo:codegen', async (tx) => {
    await tx.execute(sql`create table demo_assets (
      id serial primary key, name varchar(100) not null, category text, price numeric(12, 2),
      bought_on date, in_use boolean not null default true, created_at timestamptz not null,
      version integer not null default 1)`);
    await tx.execute(sql`comment on table demo_assets is '固定资产'`);
    for (const [column, label] of Object.entries(DEMO_LABELS)) {
      await tx.execute(sql.raw(`comment on column demo_assets.${column} is '${label}'`));
    }
    await addGenerator(services, tx, 'demo_assets');
  });
}

export const codegenModule: Module = {
  routes: codegenRoutes,
  menus: [
    editedPage('tool:codegen', {
      parent: 'system',
      path: 'codegen',
      title: { zh: '代码生成', en: 'Code generator' },
      sort: 200,
    }),
  ],
  demo: addDemoTable,
};

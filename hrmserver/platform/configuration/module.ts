import { and, eq } from 'drizzle-orm';
import type * as z from 'zod';
import {
  CONTRACT_NUMBER_KEY,
  createConfig,
  deleteConfig,
  editContractNumber,
  getConfig,
  listConfigs,
  MASKED_VALUE,
  readConfigValue,
  refreshConfigCache,
  revealConfigValue,
  updateConfig,
  type configRow,
} from '@/lib/contract/configuration';
import { audit, type AuditAction } from '../audit/audit';
import { requireRow } from '../database/lock-row';
import { contains, mapPage, only, readPage } from '../database/queries';
import { handle, type Route, type SignedIn } from '../http/route';
import { editedPage } from '../menus/edited-page';
import type { Module } from '../module';
import { forbidden, notFound } from '../refusal';
import { builtInConfig, installConfigs } from './built-in';
import { configsChanged, findConfig, forgetConfigs, valueOf } from './cache';
import {
  addConfig,
  changeConfig,
  changingConfigs,
  CONFIG,
  configActions,
  removeConfig,
} from './save-config';
import { configs, type Config } from './tables';

const revealedAction: AuditAction = {
  name: 'config.reveal',
  label: { zh: '查看加密参数', en: 'Revealed an encrypted value' },
};

function showConfig({ clock, locale }: SignedIn, config: Config): z.output<typeof configRow> {
  const builtIn = builtInConfig(config.key);
  return {
    ...config,
    configName: builtIn?.name[locale] ?? config.name,
    configKey: config.key,
    configValue: config.isEncrypted ? MASKED_VALUE : config.value,
    configType: builtIn ? 'Y' : 'N',
    updateDate: clock.format(config.updatedAt),
  };
}

async function requireConfig(caller: SignedIn, key: string): Promise<Config> {
  const config = await findConfig(caller, key);
  if (!config) throw notFound(CONFIG);
  return config;
}

const routes: Route[] = [
  handle(listConfigs, async (caller) => {
    const { db, input } = caller;
    const where = and(
      contains(input.configName, configs.name, configs.key),
      contains(input.configKey, configs.key),
    );
    const rows = db.select().from(configs).where(where).orderBy(configs.id);
    return mapPage(await readPage(rows, db.$count(configs, where), input), (row) =>
      showConfig(caller, row),
    );
  }),

  handle(getConfig, async (caller) =>
    showConfig(caller, await requireRow(caller.db, configs, CONFIG, caller.input.id)),
  ),

  handle(readConfigValue, async (caller) => {
    const { value, isEncrypted } = await requireConfig(caller, caller.input.key);
    if (isEncrypted)
      throw forbidden({
        zh: '该参数已加密，需要专门的权限',
        en: 'This value is encrypted, and has a call and a permission of its own',
      });
    return value;
  }),

  handle(revealConfigValue, async (caller) => {
    const config = await requireConfig(caller, caller.input.key);
    await audit(caller.db, caller, revealedAction, { target: config.key });
    return valueOf(caller, config);
  }),

  handle(createConfig, (caller) => addConfig(caller, caller.input)),
  handle(updateConfig, (caller) => changeConfig(caller, caller.input)),
  handle(deleteConfig, (caller) => removeConfig(caller, caller.input.id)),
  handle(refreshConfigCache, (caller) => changingConfigs(caller, () => Promise.resolve())),

  handle(editContractNumber, async (caller) => {
    const { id, key, name, remark } = only(
      await caller.db.select().from(configs).where(eq(configs.key, CONTRACT_NUMBER_KEY)),
    );
    await changeConfig(caller, {
      id,
      configKey: key,
      configName: name,
      remark,
      configValue: caller.input.contractNumber,
    });
  }),
];

const page = editedPage('system:config', {
  parent: 'system',
  path: 'config',
  title: { zh: '参数设置', en: 'Configuration' },
  sort: 42,
  roles: ['it'],
});
const reveal = {
  permission: 'system:config:reveal',
  title: { zh: '查看加密的键值', en: 'Reveal encrypted values' },
};

export const configurationModule: Module = {
  routes,
  menus: [{ ...page, buttons: [...(page.buttons ?? []), reveal] }],
  auditActions: [...Object.values(configActions), revealedAction],
  install: installConfigs,
  start(services) {
    const unsubscribe = services.events.subscribe(configsChanged, () => forgetConfigs(services));
    return async () => unsubscribe();
  },
};

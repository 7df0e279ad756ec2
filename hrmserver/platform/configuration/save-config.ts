import { eq } from 'drizzle-orm';
import type * as z from 'zod';
import { MASKED_VALUE, type configForm, type updateConfig } from '@/lib/contract/configuration';
import { describeIssue } from '@/lib/contract/describe-issue';
import { audit } from '../audit/audit';
import { editActions } from '../audit/edit-actions';
import type { Tx } from '../database/database';
import { lockRow } from '../database/lock-row';
import { only } from '../database/queries';
import { whenTaken } from '../database/taken';
import { publish } from '../events';
import type { SignedIn } from '../http/route';
import { badValue, refused } from '../refusal';
import { builtInConfig } from './built-in';
import { configsChanged, forgetConfigs } from './cache';
import { configs, UNIQUE_CONFIG_KEY, type Config } from './tables';

type Form = z.output<typeof configForm>;
type Values = Omit<Config, 'id' | 'version'>;

export const CONFIG = { zh: '参数', en: 'configuration entry' };

export const configActions = editActions(
  'config',
  { ...CONFIG, en: `a ${CONFIG.en}` },
  {
    name: { zh: '名称', en: 'Name' },
    key: { zh: '键名', en: 'Key' },
    value: { zh: '键值', en: 'Value' },
  },
);

const RELIED_ON = {
  zh: '系统依赖该参数，不能删除、加密或修改键名',
  en: "The product relies on this entry, so it can't be deleted, encrypted or given another key",
};

/** Runs a change, after which every node reads its values afresh. */
export async function changingConfigs<T>(
  caller: SignedIn,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  return caller.db
    .transaction(async (tx) => {
      await publish(tx, configsChanged, [0]);
      return work(tx);
    })
    .catch(whenTaken(UNIQUE_CONFIG_KEY, 'configKey'))
    .finally(() => forgetConfigs(caller));
}

function audited({ name, key, value }: Values, isSecret: boolean): Record<string, string> {
  return { name, key, value: isSecret ? MASKED_VALUE : value };
}

function valuesOf({ cipher, clock }: SignedIn, form: Form, old?: Config): Values {
  const {
    configName: name,
    configKey: key,
    configValue,
    remark,
    isEncrypted = old?.isEncrypted ?? false,
  } = form;
  const shared = { name, key, remark, isEncrypted, updatedAt: clock.now() };
  if (!old?.isEncrypted || configValue !== MASKED_VALUE) {
    return { ...shared, value: isEncrypted ? cipher.encrypt(configValue) : configValue };
  }
  // Or the right to edit would be a right to reveal.
  if (!isEncrypted)
    throw badValue('configValue', {
      zh: '取消加密时须重新输入键值',
      en: 'To stop encrypting it, type the value again',
    });
  return { ...shared, value: old.value };
}

function checkBuiltIn(old: Config, values: Values): void {
  const builtIn = builtInConfig(old.key);
  if (builtIn && (values.key !== old.key || values.isEncrypted)) throw refused(RELIED_ON);
  const issue = builtIn?.schema.safeParse(values.value, { reportInput: true }).error?.issues[0];
  if (issue)
    throw badValue('configValue', {
      zh: describeIssue(issue, 'zh'),
      en: describeIssue(issue, 'en'),
    });
}

export function addConfig(caller: SignedIn, form: Form): Promise<Config> {
  return changingConfigs(caller, async (tx) => {
    const added = only(await tx.insert(configs).values(valuesOf(caller, form)).returning());
    await audit(tx, caller, configActions.add, {
      target: added.key,
      after: audited(added, added.isEncrypted),
    });
    return added;
  });
}

export function changeConfig(
  caller: SignedIn,
  form: z.output<typeof updateConfig.request>,
): Promise<void> {
  return changingConfigs(caller, async (tx) => {
    const old = await lockRow(tx, configs, CONFIG, form);
    const values = valuesOf(caller, form, old);
    checkBuiltIn(old, values);
    await tx
      .update(configs)
      .set({ ...values, version: old.version + 1 })
      .where(eq(configs.id, old.id));
    const isSecret = old.isEncrypted || values.isEncrypted;
    await audit(tx, caller, configActions.change, {
      target: old.key,
      before: audited(old, isSecret),
      after: audited(values, isSecret),
    });
  });
}

export function removeConfig(caller: SignedIn, id: number): Promise<void> {
  return changingConfigs(caller, async (tx) => {
    const old = await lockRow(tx, configs, CONFIG, { id });
    if (builtInConfig(old.key)) throw refused(RELIED_ON);
    await tx.delete(configs).where(eq(configs.id, id));
    await audit(tx, caller, configActions.remove, {
      target: old.key,
      before: audited(old, old.isEncrypted),
    });
  });
}

import { table } from './table';
import { matching, paged, permit, required, type Routes } from './wire';

/** RuoYi's `SysDictData` and `SysConfig`, neither of which has a field called `id`. */
const ENTRY =
  'dictSort dictLabel dictValue dictType cssClass listClass isDefault status remark storageList createTime';
const CONFIG = 'configName configKey configValue configType remark createTime';
const SEX = { dictType: 'sys_user_sex', isDefault: 'N', status: '0' };

export function dictionaries() {
  const entries = table('dictCode', ENTRY, [
    { ...SEX, dictCode: 1, dictSort: 1, dictLabel: '男', dictValue: '0', listClass: 'primary' },
    { ...SEX, dictCode: 2, dictSort: 2, dictLabel: '女', dictValue: '1', listClass: '' },
    {
      dictCode: 1864000000000000071n,
      dictType: 'leave_type',
      dictLabel: '年假',
      dictValue: 1,
      status: '0',
    },
  ]);
  const configs = table('configId', CONFIG, [
    {
      configId: 1,
      configName: '主框架页-默认皮肤',
      configKey: 'sys.index.skinName',
      configValue: 'skin-blue',
      configType: 'Y',
    },
    {
      configId: 2,
      configName: '合同编号',
      configKey: 'contractNumber',
      configValue: '1024',
      configType: 'N',
    },
  ]);

  const listEntries: Routes[string] = ({ query }) =>
    paged(
      matching(entries.rows, query, 'dictType', 'dictLabel', 'status'),
      query.page,
      query.limit,
    );

  const routes: Routes = {
    'GET /sysDictData/list': listEntries,
    'GET /sysDictData/listWithFile': listEntries,
    'GET /sysDictData/type/{type}': ({ id }) =>
      entries.rows.filter(({ dictType, status }) => dictType === id && status === '0'),
    'GET /sysDictData/{id}': ({ id }) => entries.find(id),
    'POST /sysDictData': ({ body, user }) => {
      permit(user, 'system:dict:edit');
      required(body, 'dictType', 'dictLabel', 'dictValue');
      entries.add(body);
    },
    'PUT /sysDictData': ({ body }) => entries.update(body),
    'DELETE /sysDictData/{id}': ({ id }) => entries.remove(id),

    'GET /sysConf/list': ({ query }) =>
      paged(matching(configs.rows, query, 'configName', 'configKey'), query.page, query.limit),
    'GET /sysConf/configKey/{key}': ({ id }) =>
      configs.rows.find(({ configKey }) => configKey === id)?.configValue,
    'GET /sysConf/{id}': ({ id }) => configs.find(id),
    'POST /sysConf': ({ body, user }) => {
      permit(user, 'system:config:add');
      required(body, 'configName', 'configKey', 'configValue');
      configs.add(body);
    },
    'PUT /sysConf': ({ body }) => configs.update(body),
    'DELETE /sysConf/refreshCache': () => undefined,
    'DELETE /sysConf/{id}': ({ id }) => configs.remove(id),
  };

  return { entries, configs, routes };
}

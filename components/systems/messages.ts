import { recordMessages } from '@/components/ui/on-off';
import { defineMessages } from '@/lib/client/i18n';

export const systemMessages = defineMessages({
  zh: {
    ...recordMessages.zh,
    restricted: '须申请',
    restrictedHint: '只对权限申请获批的人显示。',
    title: '系统登记',
    launcher: '常用系统',
    search: '搜索名称或地址',
    turnOn: '启用',
    turnOff: '停用',
    address: '地址',
    type: '类型',
    types: '系统类型',
    addType: '新增类型',
    description: '说明',
    empty: '还没有登记系统',
    emptyDetail: '登记后，所有人都能从首页打开它。',
  },
  en: {
    ...recordMessages.en,
    restricted: 'By request',
    restrictedHint: 'Shown only to those whose access request was approved.',
    title: 'Other systems',
    launcher: 'Other systems',
    search: 'Search names or addresses',
    turnOn: 'Turn on',
    turnOff: 'Turn off',
    address: 'Address',
    type: 'Type',
    types: 'Types',
    addType: 'Add a type',
    description: 'Description',
    empty: 'No systems yet',
    emptyDetail: 'Everyone can open a registered system from the home page.',
  },
});

import { editedPage } from '../menus/edited-page';
import type { Module } from '../module';
import { entryActions, entryRoutes } from './entry-routes';
import { DICTIONARY_ENTRY } from './find-entries';
import { typeActions, typeRoutes } from './type-routes';

export const dictionariesModule: Module = {
  dictionaries: [
    {
      type: 'sys_user_sex',
      name: { zh: '性别', en: 'Sex' },
      isPublic: true,
      entries: [
        { value: '0', label: { zh: '男', en: 'Male' } },
        { value: '1', label: { zh: '女', en: 'Female' } },
        { value: '2', label: { zh: '未知', en: 'Unknown' } },
      ],
    },
  ],
  routes: [...entryRoutes, ...typeRoutes],
  menus: [
    editedPage('system:dict', {
      parent: 'system',
      path: 'dict',
      title: { zh: '字典管理', en: 'Dictionaries' },
      sort: 40,
      roles: ['it'],
    }),
  ],
  auditActions: [...Object.values(typeActions), ...Object.values(entryActions)],
  hooks: { mayReadFileOf: { [DICTIONARY_ENTRY]: () => Promise.resolve(true) } },
};

import type { BuiltInMenu } from './install';

type Page = Pick<BuiltInMenu, 'path' | 'title' | 'sort' | 'roles'> & { parent: string };

/** A page that needs `{area}:list`, with one button, `{area}:edit`, for all its changes. */
export function editedPage(area: string, page: Page): BuiltInMenu {
  const { parent, path, roles } = page;
  return {
    ...page,
    key: `${parent}.${path}`,
    component: `${parent}/${path}`,
    icon: path,
    permission: `${area}:list`,
    buttons: [{ permission: `${area}:edit`, title: { zh: '新增、修改、删除', en: 'Edit' }, roles }],
  };
}

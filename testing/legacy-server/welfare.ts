import type { Files } from './files';
import { table } from './table';
import { matching, NOW, paged, permit, required, spreadsheet, type Routes, type Row } from './wire';

const WISH =
  'type msgType title abstractText content excuteTime excuteTimeType groupToken storageList createDate userId';
const FESTIVAL = { type: 2, msgType: 1, excuteTime: '09:00', excuteTimeType: 1, createDate: NOW };

export function welfare(files: Files) {
  const wishes = table('id', WISH, [
    {
      ...FESTIVAL,
      id: 1864000000000000051n,
      title: '中秋节',
      content: '月圆人圆',
      groupToken: 'k1',
      userId: 9,
    },
    { ...FESTIVAL, id: 6, type: '2', msgType: '1', title: '元旦', content: '新年好', userId: 1 },
  ]);
  const groups = table('id', 'groupName wxToken createTime', [
    { id: 1, groupName: '总部群', wxToken: 'k1', createTime: 1796090400000 },
    { id: 2, groupName: '工厂群', wxToken: 'k2' },
  ]);
  const templates = table('id', 'type title content createTime', [
    { id: 1, type: 2, title: '通用节日', content: '节日快乐' },
  ]);

  function withFiles(wish: Row) {
    const storageList = wish.storageList?.map(({ storageId }: Row) => {
      const { id, url, name } = files.all.find((file) => file.id === Number(storageId))!;
      return { storageId: id, storageUrl: url, storageName: name };
    });
    return { ...wish, storageList: storageList ?? null };
  }

  const routes: Routes = {
    'GET /welfareWishMessage/list': ({ query }) =>
      paged(matching(wishes.rows, query, 'type'), query.page, query.limit),
    'GET /welfareWishMessage/get': ({ query }) => withFiles(wishes.find(query.id)),
    'POST /welfareWishMessage/create': ({ body, user }) => {
      permit(user, 'welfare:wish:add');
      required(body, 'title', 'content', 'excuteTime');
      wishes.add({ ...body, userId: user.id });
    },
    'PUT /welfareWishMessage/update': ({ body, user }) => {
      permit(user, 'welfare:wish:edit');
      wishes.update({ ...body, storageList: body.updateFileFlag ? body.storageList : null });
    },
    'POST /welfareWishMessage/delete/{id}': ({ id }) => wishes.remove(id),
    'GET /welfareWishMessage/groups': () =>
      groups.rows.map(({ groupName, wxToken }) => ({ groupName, wxToken })),

    'GET /welfareWishContentTemplate/list': ({ query }) =>
      paged(matching(templates.rows, query, 'type', 'title'), query.page, query.limit),
    'GET /welfareWishContentTemplate/{id}': ({ id }) => templates.find(id),
    'POST /welfareWishContentTemplate': ({ body }) => void templates.add(body),
    'PUT /welfareWishContentTemplate': ({ body }) => templates.update(body),
    'DELETE /welfareWishContentTemplate/{id}': ({ id }) => templates.remove(id),

    'GET /noticeGroup/page': ({ query }) => {
      const found = matching(groups.rows, query, 'groupName');
      const { list, total } = paged(found, query.pageNo, query.pageSize);
      return { list, total };
    },
    'GET /noticeGroup/get': ({ query }) => groups.find(query.id),
    'POST /noticeGroup/create': ({ body }) => {
      required(body, 'groupName', 'wxToken');
      return groups.add(body);
    },
    'PUT /noticeGroup/update': ({ body }) => {
      required(body, 'groupName', 'wxToken');
      groups.update(body);
      return true;
    },
    'DELETE /noticeGroup/delete': ({ query }) => groups.remove(query.id),
    'GET /noticeGroup/export-excel': () => spreadsheet('通知群.xls', groups.rows),
  };

  return { wishes, groups, templates, routes };
}

import { PICTURE, type Files } from './files';
import { table } from './table';
import { matching, paged, permit, required, spreadsheet, type Routes, type Row } from './wire';

const TYPES = [
  { id: 1864000000000000081n, typeName: '办公', sort: 1 },
  { id: 2, typeName: '研发', sort: null },
];
const typed = (system: Row) => ({
  ...system,
  typeName: TYPES.find(({ id }) => String(id) === String(system.typeId))?.typeName,
});

/** Nothing is known of the fields of systems, slides and counts, so these are the manual's. */
export function systems(files: Files) {
  const registered = table('id', 'sysName url typeId remark sort status', [
    {
      id: 1,
      sysName: '报修平台',
      url: 'https://repair.corp.test/',
      typeId: TYPES[0]!.id,
      status: 0,
    },
  ]);
  const slides = table('id', 'title content imageUrl linkUrl startDate endDate sort status', [
    {
      id: 1,
      title: '年会报名',
      imageUrl: files.put('party.png', 'image/png', PICTURE).url,
      status: '0',
    },
  ]);
  const notices = table('id', 'title type url content status', [
    {
      id: 1864000000000000091n,
      title: '周五停电',
      type: '2',
      content: '<p>请提前关机</p>',
      status: 1,
    },
    { id: 2, title: '已撤下', type: 2, status: 0 },
  ]);
  const clicks = table(
    'id',
    'loginName menuId note sysName menuName clickUrl sourceUrl createTime',
    [
      {
        id: 1,
        loginName: 'qian',
        sysName: '用友',
        menuName: '凭证查询',
        createTime: 1796090400000,
      },
    ],
  );

  /** Yudao's way, which these calls' names are in. */
  function pageOf(rows: Row[], { pageNo, pageSize }: Row) {
    const { list, total } = paged(rows, pageNo, pageSize);
    return { list, total };
  }

  function clickCounts() {
    const firsts = new Map(clicks.rows.map((click) => [click.menuName, click]));
    return [...firsts.values()].map(({ sysName, menuName }) => {
      const count = clicks.rows.filter((click) => click.menuName === menuName).length;
      return { sysName, menuName, count };
    });
  }

  const routes: Routes = {
    'GET /sysSystemType/': () => TYPES,
    'GET /sysSystems/list/{id}': ({ id }) =>
      matching(registered.rows, { status: 0 }, 'status')
        .filter(({ typeId }) => String(typeId) === id)
        .map(typed),
    'GET /sysSystems/page': ({ query }) =>
      paged(
        matching(registered.rows, query, 'sysName', 'typeId', 'status').map(typed),
        query.page,
        query.limit,
      ),
    'GET /sysSystems/info/{id}': ({ id }) => typed(registered.find(id)),
    'POST /sysSystems/create': ({ body }) => {
      required(body, 'sysName', 'url', 'typeId');
      return registered.add(body);
    },
    'PUT /sysSystems/update': ({ body }) => registered.update(body),
    'PUT /sysSystems/updateStatus': ({ body }) =>
      registered.update({ id: body.id, status: body.status }),
    'POST /sysSystems/delete/{id}': ({ id }) => registered.remove(id),

    'GET /message/swriper/list': ({ query }) =>
      paged(matching(slides.rows, query, 'title', 'status'), query.page, query.limit),
    'GET /message/swriper/{id}': ({ id }) => slides.find(id),
    'POST /message/swriper': ({ body, user }) => {
      permit(user, 'message:swriper:update');
      slides.add(body);
    },
    'PUT /message/swriper': ({ body }) => slides.update(body),
    'DELETE /message/swriper/{id}': ({ id }) => slides.remove(id),
    'GET /message/swriper/export': () => spreadsheet('轮播.xls', slides.rows),

    'GET /notice/list': ({ query }) => paged(matching(notices.rows, query, 'status')),

    'POST /tpMenu/sys-tp-menu-user-new/addLocal': ({ body }) => clicks.add(body),
    'GET /tpMenu/sys-tp-menu-user-new/getDetail': ({ query }) => clicks.find(query.id),
    'GET /tpMenu/sys-tp-menu-user-new/page': ({ query }) => pageOf(clicks.rows, query),
    'GET /tpMenu/sys-tp-menu-user-new/countPage': ({ query }) => pageOf(clickCounts(), query),
    'GET /tpMenu/sys-tp-menu-user-new/export-excel': () => spreadsheet('点击记录.xls', clicks.rows),
  };

  return { registered, slides, notices, clicks, routes };
}

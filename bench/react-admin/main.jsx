// The portal's inbox and accounts, as react-admin's tutorial would build them. It is spared a
// sign-in check, a menu from the server and a socket, all of which the portal pays for.
import { Admin, DataTable, List, Resource, SearchInput } from 'react-admin';
import { createRoot } from 'react-dom/client';

const ASK = {
  inbox: ({ page, perPage }, { q }) =>
    fetch('/hrmserver/moduleTab/emailDataList', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({
        tableName: 'personnel',
        pageStart: page,
        pageSize: perPage,
        fullSearch: q,
      }),
    }),
  accounts: ({ page, perPage }, { q = '' }) =>
    fetch(`/hrmserver/sysUser/page?${new URLSearchParams({ page, limit: perPage, keyword: q })}`),
};

const dataProvider = {
  async getList(resource, { pagination, filter }) {
    const { data } = await (await ASK[resource](pagination, filter)).json();
    return { data: data.list, total: data.total };
  },
};

const listOf = (...sources) => (
  <List perPage={20} filters={[<SearchInput key="q" source="q" alwaysOn />]}>
    <DataTable rowClick={false}>
      {sources.map((source) => (
        <DataTable.Col key={source} source={source} />
      ))}
    </DataTable>
  </List>
);

createRoot(document.getElementById('root')).render(
  <Admin dataProvider={dataProvider} disableTelemetry>
    <Resource name="inbox" list={listOf('fromUserName', 'subject', 'sendTime')} />
    <Resource name="accounts" list={listOf('loginName', 'name', 'deptName', 'email', 'status')} />
  </Admin>,
);

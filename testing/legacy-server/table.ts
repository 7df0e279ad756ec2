import { NOW, Refusal, required, type Row } from './wire';

/** As an entity class does, it drops the fields that it does not know and gives null for the unset. */
export function table(key: string, columns: string, seed: Row[] = []) {
  const names = columns.split(' ');
  const known = (fields: Row) =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => names.includes(name)));
  const blank = Object.fromEntries(names.map((name) => [name, null]));
  const rows: Row[] = seed.map((row) => ({ ...blank, ...row }));
  let lastId = 1864000000000000100n;

  function find(id: unknown): Row {
    const row = rows.find((each) => String(each[key]) === String(id));
    if (!row) throw new Refusal(402, `记录不存在：${id}`);
    return row;
  }

  return {
    rows,
    find,
    add(fields: Row) {
      lastId += 1n;
      const stamps = { createTime: NOW, createDate: NOW };
      rows.unshift({ ...blank, ...known({ ...fields, ...stamps }), [key]: lastId });
      return lastId;
    },
    /** Like MyBatis, it leaves a column alone when given null for it. */
    update(fields: Row) {
      required(fields, key);
      const given = Object.entries(known(fields)).filter(([, value]) => value !== null);
      Object.assign(find(fields[key]), Object.fromEntries(given));
    },
    remove(ids: unknown) {
      for (const id of String(ids).split(',')) rows.splice(rows.indexOf(find(id)), 1);
    },
  };
}

import { isRounded, readDay, ROUNDED, type Reading } from '@/hrmserver/platform/sheets/cells';
import type { Sheet, SheetRow } from '@/hrmserver/platform/sheets/read-sheet';
import { groupBy } from '@/lib/common/group-by';
import type { Text } from '@/lib/common/locale';
import { positiveMoney } from '@/lib/contract/money';
import type { ImportKey } from './import-columns';
import { overlapFault, overlaps, probationFault } from './rules';
import type { Contract } from './tables';

type Term = Pick<Contract, 'userId' | 'kind' | 'number' | 'startDate' | 'endDate' | 'lastDay'>;
type Imported = Term &
  Pick<
    Contract,
    | 'entityId'
    | 'entityName'
    | 'deptName'
    | 'postName'
    | 'workplace'
    | 'probationMonths'
    | 'wage'
    | 'isEndedEarly'
  >;

interface Candidate extends Record<
  'staffNo' | 'workplace' | 'leaveDate' | 'deptName' | 'postName',
  string | null
> {
  id: number;
  name: string;
  loginName: string;
  entityId: number | null;
  isHandedOver: boolean | null;
  seesWages: boolean | null;
}

export interface Known {
  people: Candidate[];
  entities: { id: number; name: string }[];
  held: Term[];
  numbers: (string | null)[];
}

const LONGEST = 100;

const FAULTS = {
  person: {
    zh: '您管理的人中没有这个工号或登录名',
    en: 'Nobody whose contracts you edit has this staff number or login name',
  },
  several: {
    zh: '不止一个人符合，请填写姓名或改用登录名',
    en: 'It fits several people; give the name, or the login name',
  },
  name: { zh: '与工号不是同一个人', en: 'Is not the person with that staff number' },
  kind: {
    zh: '应为“劳动合同”或“实习协议”',
    en: 'Must be “Labour contract” or “Internship agreement”',
  },
  needed: { zh: '必须填写', en: 'Is required' },
  order: { zh: '结束日期早于开始日期', en: 'It ends before it begins' },
  months: { zh: '应为 0 至 6 的整月数', en: 'Must be whole months, from 0 to 6' },
  entity: { zh: '没有这个法人主体', en: 'There is no such legal entity' },
  number: { zh: '已有合同使用这个编号', en: 'Another contract has this number' },
  wage: {
    zh: '应为大于 0、最多两位小数的金额',
    en: 'Must be an amount above 0, with two decimals at most',
  },
  wages: {
    zh: '您没有查看这位同事薪资的权限，请删除这一列',
    en: 'You may not see their wage; remove this column',
  },
  left: { zh: '开始于这位同事离职之后', en: 'It begins after they left' },
  text: {
    zh: `最多 ${LONGEST} 个字，且不能含有控制字符`,
    en: `Can have ${LONGEST} characters, and no control characters`,
  },
} satisfies Record<string, Text>;

const plain = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s/g, '');

/** Excel drops a staff number's leading zeros. */
const unpadded = (text: string): string => plain(text).replace(/^0+(?=\d+$)/, '');

function readKind(cell = ''): 'labour' | 'internship' | undefined {
  if (/实习|intern/i.test(cell)) return 'internship';
  return /^$|劳动合同|固定期限|labou?r/i.test(cell) ? 'labour' : undefined;
}

const readEnd = (cell = ''): Reading<string | null> =>
  /^(|[-/—]+|无|无固定期限?|长期|open-?ended|9999\D?12\D?31日?)$/.test(plain(cell))
    ? { value: null }
    : readDay(cell);

function readMonths(cell = ''): number | undefined {
  const text = plain(cell)
    .replace(/个?月$|months?$/, '')
    .replace('两', '二');
  if (/^(|[-/—]+|无)$/.test(text)) return 0;
  const months = /^[0-6]$/.test(text) ? Number(text) : [...'零一二三四五六'].indexOf(text);
  return months < 0 ? undefined : months;
}

/** Takes the rows one by one, each checked against what is stored and against those before it. */
export class ImportPlan {
  readonly added: { row: number; userName: string; contract: Imported }[] = [];
  unchanged = 0;
  readonly #byLogin: Map<string, Candidate[]>;
  readonly #byStaffNo: Map<string, Candidate[]>;
  readonly #held: Map<number, Term[]>;
  readonly #numbers: Set<string | null>;

  constructor(
    private readonly sheet: Sheet<ImportKey>,
    private readonly known: Known,
  ) {
    this.#byLogin = groupBy(known.people, ({ loginName }) => plain(loginName));
    this.#byStaffNo = groupBy(known.people, ({ staffNo }) => unpadded(staffNo ?? ''));
    this.#held = groupBy(known.held, ({ userId }) => userId);
    this.#numbers = new Set(known.numbers);
  }

  take(row: SheetRow<ImportKey>): void {
    const errorsBefore = this.sheet.errors.length;
    const person = this.#personIn(row);
    const contract = this.#read(row, person);
    if (!person || !contract || this.sheet.errors.length > errorsBefore) return;

    const { number, startDate, endDate } = contract;
    const held = this.#held.get(person.id) ?? [];
    const isSame = (one: Term): boolean =>
      one.startDate === startDate && one.endDate === endDate && (!number || one.number === number);
    const clash = held.find((one) => overlaps(one, contract));
    const tooLong = probationFault({ ...contract, lastDay: endDate });
    if (held.some(isSame)) this.unchanged++;
    else if (number && this.#numbers.has(number))
      this.#remark('errors', row, 'number', FAULTS.number);
    else if (clash) this.#remark('errors', row, 'startDate', overlapFault(clash));
    else {
      if (tooLong) this.#remark('warnings', row, 'probationMonths', tooLong);
      this.#numbers.add(number);
      this.#held.set(person.id, [...held, contract]);
      this.added.push({ contract, row: row.number, userName: person.name });
    }
  }

  #remark(
    list: 'errors' | 'warnings',
    { number }: SheetRow<ImportKey>,
    key: ImportKey,
    text: Text,
  ): void {
    this.sheet[list].push({ row: number, column: this.sheet.headings[key] ?? '', text });
  }

  #personIn(row: SheetRow<ImportKey>): Candidate | undefined {
    const { person = '', name } = row.cells;
    const found = new Set(
      person
        ? [
            ...(this.#byStaffNo.get(unpadded(person)) ?? []),
            ...(this.#byLogin.get(plain(person)) ?? []),
          ]
        : [],
    );
    const named = [...found].filter((one) => !name || plain(one.name) === plain(name));
    if (named.length === 1) return named[0];
    if (found.size > 0 && named.length === 0) this.#remark('errors', row, 'name', FAULTS.name);
    else this.#remark('errors', row, 'person', named.length > 1 ? FAULTS.several : FAULTS.person);
    return undefined;
  }

  #read(row: SheetRow<ImportKey>, person?: Candidate): Imported | undefined {
    const { cells } = row;
    const fail = (key: ImportKey, text: Text): void => this.#remark('errors', row, key, text);
    const [start, end] = [readDay(cells.startDate ?? ''), readEnd(cells.endDate)];
    const [kind, probationMonths] = [readKind(cells.kind), readMonths(cells.probationMonths)];
    const wage = cells.wage
      ? positiveMoney.safeParse(cells.wage.replace(/^[¥￥]|元(\/[月天日])?$/g, '')).data
      : '';
    const entity = this.known.entities.find(({ id, name }) =>
      cells.entityName ? plain(name) === plain(cells.entityName) : id === person?.entityId,
    );
    if ('fault' in start) fail('startDate', cells.startDate ? start.fault : FAULTS.needed);
    if ('fault' in end) fail('endDate', end.fault);
    if (!kind) fail('kind', FAULTS.kind);
    if (probationMonths === undefined) fail('probationMonths', FAULTS.months);
    if (cells.wage && person && !person.seesWages) fail('wage', FAULTS.wages);
    else if (wage === undefined) fail('wage', FAULTS.wage);
    if (cells.entityName && !entity) fail('entityName', FAULTS.entity);
    if (isRounded(cells.number ?? '')) fail('number', ROUNDED);
    for (const key of ['number', 'postName', 'workplace'] as const) {
      const text = cells[key] ?? '';
      if (text.length > LONGEST || /\p{Cc}|\p{Cs}/u.test(text)) fail(key, FAULTS.text);
    }
    if (!person || !kind || 'fault' in start || 'fault' in end) return undefined;

    const [startDate, endDate] = [start.value, end.value];
    const leftOn = person.isHandedOver ? person.leaveDate : null;
    if (endDate && endDate < startDate) fail('endDate', FAULTS.order);
    if (!endDate && kind === 'internship') fail('endDate', FAULTS.needed);
    if (leftOn && leftOn < startDate) fail('startDate', FAULTS.left);
    const isEndedEarly = leftOn !== null && leftOn < (endDate ?? '9999');
    return {
      ...{ kind, startDate, endDate, isEndedEarly },
      userId: person.id,
      number: cells.number ?? null,
      lastDay: isEndedEarly ? leftOn : endDate,
      entityId: entity?.id ?? null,
      entityName: entity?.name ?? '',
      deptName: person.deptName ?? '',
      postName: cells.postName ?? person.postName ?? '',
      workplace: cells.workplace ?? person.workplace ?? '',
      probationMonths: probationMonths ?? 0,
      wage: wage ?? '',
    };
  }
}

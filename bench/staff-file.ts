import { buffer } from 'node:stream/consumers';
import { writeXlsx } from '@/hrmserver/platform/sheets/write-xlsx';
import { idCheckCharacter } from '@/lib/common/personal-numbers';

const FAMILY = [...'王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高'];
const GIVEN = [...'伟芳娜敏静丽强磊军洋勇艳杰涛明超兰霞平刚桂英华玉萍红玲芬燕彬辉鹏宇浩凯健俊帆'];
const HEADINGS = [
  '登录名',
  '姓名',
  '工号',
  '邮箱',
  '手机号',
  '身份证号',
  '入职日期',
  '部门',
  '直属上级',
  '岗位',
];

export function nameOf(number: number): string {
  const given = (place: number): string => GIVEN[Math.floor(number / place) % GIVEN.length] ?? '';
  return `${FAMILY[number % FAMILY.length]}${given(20)}${given(800)}`;
}

export const staffNoOf = (number: number): string => `B${String(number).padStart(6, '0')}`;
export const mobileOf = (number: number): string => String(13_900_000_000 + number);

function rowOf(number: number): string[] {
  const id = `${110_000 + Math.floor(number / 1000)}19900307${String(number % 1000).padStart(3, '0')}`;
  return [
    `bench${number}`,
    nameOf(number),
    staffNoOf(number),
    `bench${number}@corp.test`,
    mobileOf(number),
    id + idCheckCharacter(id),
    `${2010 + (number % 15)}/${1 + (number % 12)}/${1 + (number % 28)}`,
    `基准公司/中心${number % 10}/部门${number % 100}/小组${number % 500}`,
    number > 0 ? staffNoOf(Math.floor((number - 1) / 8)) : '',
    `岗位${number % 40}`,
  ];
}

/** Made-up people, numbered from `from`, in 611 departments. */
export function staffFile(from: number, count: number): Promise<Buffer> {
  const rows = Array.from({ length: count }, (_, at) => rowOf(from + at));
  const columns = HEADINGS.map((title) => ({ title, width: 20 }));
  return buffer(writeXlsx([{ name: '员工', columns, batches: [rows] }]));
}

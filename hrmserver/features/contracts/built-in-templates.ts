/** A starting point, with the clauses that the Labour Contract Law (art. 17) requires. */
import type { ContractKind } from '@/lib/contract/contract-words';

const CELL = 'style="border:1px solid #b9bec6;padding:4px 8px;min-width:48px"';

const title = (text: string): string =>
  `<h1 style="text-align: center">${text}</h1><p style="text-align: right">编号：{{number}}</p>`;

const lines = (...texts: string[]): string => texts.map((text) => `<p>${text}</p>`).join('');

const table = (...rows: string[][]): string =>
  `<table style="border-collapse:collapse"><tbody>${rows
    .map(
      (cells) =>
        `<tr>${cells.map((cell) => `<td ${CELL}>${lines(...cell.split('\n'))}</td>`).join('')}</tr>`,
    )
    .join('')}</tbody></table>`;

const clauses = (...all: [heading: string, ...texts: string[]][]): string =>
  all
    .map(
      ([heading, ...texts], at) =>
        `<h2>第${'一二三四五六七八九十'.charAt(at)}条\u3000${heading}</h2>${lines(...texts)}`,
    )
    .join('');

const parties = (role: string): string =>
  table(
    ['甲方', '{{entity}}'],
    [`乙方（${role}）`, '{{name}}'],
    ['证件号码', '{{idNumber}}'],
    ['住址', '{{address}}'],
    ['联系电话', '{{mobile}}'],
  );

const SIGNING = table([
  '甲方：{{entity}}\n盖章：{{seal}}\n日期：见签署记录',
  '乙方：{{name}}\n签名：{{signature}}\n日期：{{signedOn}}',
]);

const ISSUED = ['{{seal}}', '{{entity}}', '{{today}}']
  .map((text) => `<p style="text-align: right">${text}</p>`)
  .join('');

const ELECTRONIC = '双方同意以电子方式订立，自乙方签名、甲方盖章后成立，双方各自保存一份。';

export const BUILT_IN_TEMPLATES: Record<ContractKind, string> = {
  labour:
    title('劳动合同') +
    parties('劳动者') +
    lines('双方依照《中华人民共和国劳动合同法》，经平等协商，约定如下。') +
    clauses(
      ['期限', '合同期限：{{term}}。', '试用期：{{probation}}。试用期计入合同期限。'],
      [
        '岗位与地点',
        '乙方在{{department}}担任{{post}}，工作地点为{{workplace}}。调整岗位或地点，由双方协商并书面确认。',
      ],
      [
        '工时与休假',
        '乙方实行标准工时，每日工作不超过八小时，每周不超过四十小时。甲方安排加班的，依法安排补休或支付加班费。',
        '乙方依法享有法定节假日、带薪年休假及婚假、产假、丧假等假期。',
      ],
      [
        '报酬',
        '乙方的税前月工资为 {{wage}} 元（{{wageInCapitals}}）。试用期月工资：{{probationWage}}。',
        '甲方每月以货币足额支付工资，并代扣个人所得税及应由乙方负担的社会保险费、住房公积金。',
      ],
      [
        '社会保险',
        '甲方自用工之日起为乙方办理社会保险和住房公积金。乙方患病、负伤、生育期间的待遇，按国家和当地的规定执行。',
      ],
      [
        '劳动保护',
        '甲方提供安全、卫生的工作条件和必要的防护用品，并如实告知岗位可能存在的职业危害。乙方应遵守安全规程。',
      ],
      [
        '制度与保密',
        '乙方遵守甲方依法制定并已告知的规章制度。对工作中得知的商业秘密和他人的个人信息，乙方在职期间和离职后均应保密。',
      ],
      [
        '变更、解除与终止',
        '变更本合同须经双方书面同意。乙方提前三十日书面通知甲方，或在试用期内提前三日通知甲方，可以解除本合同。其他解除、终止的情形及经济补偿，依法办理。',
        '合同解除或终止时，乙方应交接工作；甲方应出具证明，并在十五日内转移档案和社会保险关系。',
      ],
      [
        '争议',
        '发生争议时，双方可以协商或申请调解，也可以向有管辖权的劳动争议仲裁委员会申请仲裁。',
      ],
      ['其他', `本合同未约定的事项，依照法律法规处理。${ELECTRONIC}`],
    ) +
    SIGNING,
  internship:
    title('实习协议') +
    parties('实习生') +
    clauses(
      [
        '安排',
        '乙方在甲方{{department}}的{{post}}岗位实习，地点为{{workplace}}，期限{{term}}。甲方安排专人指导。',
      ],
      [
        '补贴',
        '甲方按实际出勤天数发放补贴，税前每天 {{wage}} 元（{{wageInCapitals}}），按月结算。',
      ],
      [
        '双方的责任',
        '甲方提供安全的实习条件，每日安排不超过八小时。乙方遵守甲方的制度，并对实习中得知的商业秘密保密。',
      ],
      [
        '结束',
        '任何一方提前三日通知对方，可以结束实习。双方另行订立劳动合同的，本协议于该合同开始的前一日终止。',
      ],
      ['其他', ELECTRONIC],
    ) +
    SIGNING,
  amendment:
    title('合同变更协议') +
    table(['甲方', '{{entity}}'], ['乙方', '{{name}}'], ['证件号码', '{{idNumber}}']) +
    lines(
      '经协商一致，双方对{{original}}作如下变更，自 {{effectiveDate}}起生效。',
      '{{changes}}',
      `其余条款继续有效。本协议与原合同不一致的，以本协议为准。${ELECTRONIC}`,
    ) +
    SIGNING,
  employment:
    title('在职证明') +
    lines(
      '{{name}}（证件号码 {{idNumber}}）自 {{hireDate}}起在本单位工作，现在{{department}}担任{{post}}。',
      '本证明仅用于{{purpose}}，不构成本单位的任何担保。',
      '特此证明。',
    ) +
    ISSUED,
  leaving:
    title('离职证明') +
    lines(
      '{{name}}（证件号码 {{idNumber}}）于 {{hireDate}}入职本单位，离职前在{{department}}担任{{post}}，最后一份合同的期限为：{{term}}。',
      '双方的劳动关系于 {{leaveDate}}解除或终止。',
      '特此证明。',
    ) +
    ISSUED,
};

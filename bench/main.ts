// `npm run bench` runs them all; `npm run bench -- upload proxy` only those named.
import { cpus, loadavg } from 'node:os';
import { buildAll } from '@/cli/checkout/build.mjs';
import { longHistory } from './approvals';
import { backupAndRestore } from './backup';
import { manyClaims } from './claims';
import { manyJoinings } from './joining';
import { consoleSpeed } from './console';
import { manyContracts } from './contracts';
import { largeDisk } from './disk';
import type { Benchmark, Figure } from './figure';
import { manyGreetings } from './greetings';
import { listGrowth } from './growth';
import { manyCandidates } from './interviews';
import { yearOfLeave } from './leave';
import { busyMorning } from './load';
import { mailSpeed } from './mail';
import { largeMailbox } from './mailbox';
import { meetingsAndPlans } from './meetings';
import { largePayroll } from './payroll';
import { proxyOverhead } from './proxy-overhead';
import { manyPurchases } from './purchase';
import { largeCompany } from './staff';
import { largeRights } from './rights';
import { longSealing } from './seals';
import { startUp } from './start-up';
import { largeUpload } from './upload';

const BENCHMARKS: Record<string, Benchmark> = {
  console: consoleSpeed,
  load: busyMorning,
  growth: listGrowth,
  mail: mailSpeed,
  mailbox: largeMailbox,
  staff: largeCompany,
  rights: largeRights,
  disk: largeDisk,
  greetings: manyGreetings,
  approvals: longHistory,
  claims: manyClaims,
  joining: manyJoinings,
  purchase: manyPurchases,
  interviews: manyCandidates,
  leave: yearOfLeave,
  seals: longSealing,
  contracts: manyContracts,
  meetings: meetingsAndPlans,
  payroll: largePayroll,
  backup: backupAndRestore,
  proxy: proxyOverhead,
  upload: largeUpload,
  start: startUp,
};

function verdictOn({ value, unit, target, floor }: Figure): string {
  if (floor !== undefined) return `at least ${floor} ${unit}${value < floor ? ', missed' : ''}`;
  if (target !== undefined) return `at most ${target} ${unit}${value > target ? ', missed' : ''}`;
  return '';
}

function row(benchmark: string, figure: Figure): string {
  const shown = figure.value.toLocaleString('en', { maximumSignificantDigits: 3 });
  return `| ${benchmark} | ${figure.name} | ${shown} ${figure.unit} | ${verdictOn(figure)} |`;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Try ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(1);
}

const load = loadavg()[0]?.toFixed(1);
await buildAll();
const rows = ['| Benchmark | Figure | Measured | Target |', '| --- | --- | --- | --- |'];
for (const name of names) {
  console.log(`Measuring ${name}…`);
  try {
    for (const figure of (await BENCHMARKS[name]?.()) ?? []) rows.push(row(name, figure));
  } catch (error) {
    // The others still run, as together they take long.
    console.error(error);
    rows.push(`| ${name} | Failed | | |`);
    process.exitCode = 1;
  }
}

console.log(`\n${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${load}\n`);
console.log(rows.join('\n'));

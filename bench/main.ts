// `npm run bench` runs them all; `npm run bench -- upload proxy` only those named.
import { cpus, loadavg } from 'node:os';
import { buildAll } from '@/cli/checkout/build.mjs';
import { consoleSpeed } from './console';
import type { Benchmark, Figure } from './figure';
import { mailSpeed } from './mail';
import { proxyOverhead } from './proxy-overhead';
import { startUp } from './start-up';
import { largeUpload } from './upload';

const BENCHMARKS: Record<string, Benchmark> = {
  console: consoleSpeed,
  mail: mailSpeed,
  proxy: proxyOverhead,
  upload: largeUpload,
  start: startUp,
};

function row({ name, value, unit, target }: Figure): string {
  const shown = value.toLocaleString('en', { maximumSignificantDigits: 3 });
  const verdict =
    target === undefined ? '' : `${target} ${unit}${value > target ? ', missed' : ''}`;
  return `| ${name} | ${shown} ${unit} | ${verdict} |`;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !(name in BENCHMARKS));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Try ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(1);
}

const load = loadavg()[0]?.toFixed(1);
await buildAll();
const figures: Figure[] = [];
for (const name of names) {
  console.log(`Measuring ${name}…`);
  figures.push(...((await BENCHMARKS[name]?.()) ?? []));
}

console.log(`\n${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${load}\n`);
console.log(
  ['| Figure | Measured | At most |', '| --- | --- | --- |', ...figures.map(row)].join('\n'),
);

#!/usr/bin/env node
// Plain JavaScript with no dependencies: in a fresh clone it runs before anything is installed.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { stopWithNpm } from './stop-with-npm.mjs';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`HRM Portal needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

stopWithNpm();

const root = fileURLToPath(new URL('..', import.meta.url));
const args = process.argv.slice(2);
const launcher = new URL('../cli/checkout/launch.mjs', import.meta.url);

if (existsSync(launcher)) {
  const { launch } = await import(launcher.href);
  await launch(args);
} else {
  const { run } = await import(new URL('../dist/cli.mjs', import.meta.url).href);
  await run(args, { root });
}

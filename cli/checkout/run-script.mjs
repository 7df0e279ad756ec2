// Runs one of the project's TypeScript scripts, installing the packages first if need be.
import { pathToFileURL } from 'node:url';
import { stopWithNpm } from '../../bin/stop-with-npm.mjs';
import { ensureInstalled } from './install.mjs';
import { giveUp, inProject } from './project.mjs';

stopWithNpm();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

await ensureInstalled().catch(giveUp);
const { register } = await import('tsx/esm/api');
register();
const [script = ''] = process.argv.splice(2, 1);
await import(pathToFileURL(inProject(script)).href);

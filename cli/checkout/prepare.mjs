// `npm run build`, and the `prepare` script, which npm runs before it packs or installs from git.
import path from 'node:path';
import { buildAll } from './build.mjs';
import { ensureInstalled } from './install.mjs';
import { giveUp, ROOT } from './project.mjs';

// npm also runs `prepare` after an install in the checkout itself, where the first start will build.
const { npm_command: command = '', npm_config_local_prefix: project = '' } = process.env;
const isOwnInstall = ['install', 'ci'].includes(command) && path.resolve(project) === ROOT;

if (!isOwnInstall) await ensureInstalled().then(buildAll).catch(giveUp);

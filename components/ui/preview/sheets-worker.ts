import { readSheets } from './read-sheets';

onmessage = async ({ data }: MessageEvent<Uint8Array>) => postMessage(await readSheets(data));

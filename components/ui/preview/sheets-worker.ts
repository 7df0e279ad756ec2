import { readSheets } from './read-sheets';

onmessage = ({ data }: MessageEvent<Uint8Array>) => postMessage(readSheets(data));

export { Launcher } from './launcher';

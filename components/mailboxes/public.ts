export { ConnectionResult, type Connection } from './connection-result';
export { ServerFields, serverValues } from './server-fields';

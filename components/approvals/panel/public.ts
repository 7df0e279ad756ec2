// Apart from the feature's own public.ts, which the home page loads.
export { RequestPanel } from './request-panel';
export { StatusTag, useRefreshApprovals } from '../parts';

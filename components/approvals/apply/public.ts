// Apart from the feature's own public.ts, which the home page loads and which has no form.
export { RequestForm, useRequestForm } from './request-form';
export { RoutePreview } from './route-preview';
export { FileField } from './value-field';

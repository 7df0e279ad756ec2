import * as z from 'zod';
import { call, nothing, signedIn } from './call';
import { id } from './fields';

const routeMeta = z.object({
  /** In the language of the request. */
  title: z.string(),
  icon: z.string().optional(),
  menuId: id.optional(),
  remarks: z.string().optional(),
  affix: z.boolean().optional(),
  noCache: z.boolean().optional(),
  /** The address of an external or framed page. */
  link: z.string().nullish(),
  activeMenu: z.string().optional(),
  breadcrumb: z.boolean().optional(),
});

/** RuoYi's shape. A top-level page is the only child of a `/` route without `meta`. */
export const menuRoute = z.object({
  name: z.string().optional(),
  /** Joined to the parent's path, unless it begins with `/` or is an address. */
  path: z.string(),
  hidden: z.boolean(),
  /** `Layout`, `ParentView`, `InnerLink`, or the name of a screen. */
  component: z.string().optional(),
  redirect: z.string().optional(),
  alwaysShow: z.boolean().optional(),
  /** JSON text. */
  query: z.string().optional(),
  meta: routeMeta.optional(),
  get children() {
    return z.array(menuRoute).optional();
  },
});

export const getRouters = call('GET /sysMenu/getRouters', {
  summary: "The signed-in person's menu",
  access: signedIn,
  reply: z.array(menuRoute),
  live: true,
});

export const getFinanceRouters = call('GET /sysMenu/getFinanceRouters', {
  summary: 'The same for the finance variant of the console',
  access: signedIn,
  reply: z.array(menuRoute),
  live: true,
});

const entryPaths = z.array(z.string().max(2000)).max(500);

/** How one person has arranged their menu. An entry is named by its full path and query. */
export const menuPreferences = z.object({
  /** Shown at the top, in this order. */
  pinned: entryPaths,
  hidden: entryPaths,
  /** Among its siblings, an entry comes in this order; one that is not listed keeps its place. */
  order: entryPaths,
});

export const getMenuPreferences = call('GET /sysMenu/preferences', {
  summary: 'How this person has arranged their menu',
  access: signedIn,
  reply: menuPreferences,
  bundledOnly: true,
  live: true,
});

export const saveMenuPreferences = call('PUT /sysMenu/preferences', {
  summary: "Arrange one's own menu. It changes no right",
  access: signedIn,
  request: menuPreferences,
  reply: nothing,
  bundledOnly: true,
});

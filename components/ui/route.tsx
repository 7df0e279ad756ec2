import MuiLink, { type LinkProps } from '@mui/material/Link';
import { createContext, use, type MouseEvent, type ReactNode } from 'react';
import { BASE_PATH } from '@/lib/common/paths';

export type QueryChanges = Record<string, string | readonly string[] | undefined>;

/** A screen's own address. Next's route hooks would give a hidden tab the visible one's instead. */
export interface Route {
  path: string;
  params: Record<string, string>;
  query: URLSearchParams;
  /** Sets these parameters and keeps the rest. An empty value removes its parameter. */
  setQuery: (changes: QueryChanges) => void;
  /** Names the tab, in place of its menu entry's title. */
  setTitle: (title: string) => void;
  /** Closes this tab without asking, and goes to `next` if given. */
  close: (next?: string) => void;
}

export const RouteContext = createContext<Route | undefined>(undefined);

export function useRoute(): Route {
  const route = use(RouteContext);
  if (!route) throw new Error('useRoute works only in a screen of the console');
  return route;
}

/** The value of `{name}` in the screen's path. */
export function useRouteParam(name: string): string {
  const value = useRoute().params[name];
  if (value === undefined) throw new Error(`This screen's path has no {${name}}`);
  return value;
}

export const ActiveContext = createContext(true);

/** False while the screen's tab is hidden, when it should not poll or play. */
export function useIsActive(): boolean {
  return use(ActiveContext);
}

export const NavigateContext = createContext((address: string): void =>
  window.location.assign(BASE_PATH + address),
);

/** Goes to an address of this app, given without the base path. */
export function useNavigate(): (address: string) => void {
  return use(NavigateContext);
}

export interface LinkAttributes {
  href: string;
  onClick: (event: MouseEvent) => void;
}

/** Makes any anchor a link within the app. A click with a modifier key is left to the browser. */
export function useLinkTo(): (address: string) => LinkAttributes {
  const navigate = useNavigate();
  return (address) => ({
    href: BASE_PATH + address,
    onClick(event) {
      if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      navigate(address);
    },
  });
}

export function AppLink({ to, ...link }: Omit<LinkProps, 'href'> & { to: string }): ReactNode {
  const linkTo = useLinkTo();
  return <MuiLink {...link} {...linkTo(to)} />;
}

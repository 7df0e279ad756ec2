import { createTheme, type Components, type Theme } from '@mui/material/styles';
import type {} from '@mui/material/themeCssVarsAugmentation';

/** The logo's colour. Text and filled buttons use a shade of it that meets WCAG AA. */
export const BRAND = '#1890ff';

export const FONT_FAMILY = [
  '-apple-system',
  'BlinkMacSystemFont',
  '"Segoe UI"',
  '"PingFang SC"',
  '"Microsoft YaHei"',
  '"Noto Sans CJK SC"',
  '"Noto Sans SC"',
  'sans-serif',
].join(',');

export type Tone = 'primary' | 'success' | 'warning' | 'error' | 'info';

/** A wash of a palette colour, on which that colour's text still meets AA. */
export function tint(tone: Tone, strength = 0.1): string {
  return `rgba(var(--mui-palette-${tone}-mainChannel) / ${strength})`;
}

const color = (name: string): string => `var(--mui-palette-${name})`;

export const BORDER = `1px solid ${color('divider')}`;
export const CONTROL_BORDER = 'rgba(var(--mui-palette-text-primaryChannel) / 0.22)';
export const FLOATING_SHADOW = '0 8px 28px rgb(0 0 0 / 0.12), 0 1px 3px rgb(0 0 0 / 0.06)';
/** Cuts text off, with an ellipsis, after so many lines. */
export function linesAtMost(lines: number): object {
  return {
    display: '-webkit-box',
    WebkitBoxOrient: 'vertical',
    WebkitLineClamp: lines,
    overflow: 'hidden',
    overflowWrap: 'anywhere',
  };
}

export const FOCUS_RING = { outline: `2px solid ${color('primary-main')}`, outlineOffset: -2 };

/** A length that follows the size setting, by this many of its steps. */
export function sized(pixels: number, steps = 1): string {
  return `calc(${pixels}px + ${steps} * var(--size-step, 0px))`;
}

const CONTROL_HEIGHT = sized(32, 3);
const floating = { border: BORDER, boxShadow: FLOATING_SHADOW, borderRadius: 8 };

const components: Components<Theme> = {
  MuiCssBaseline: {
    styleOverrides: {
      '*': { scrollbarWidth: 'thin', scrollbarColor: `${CONTROL_BORDER} transparent` },
      ':focus-visible': FOCUS_RING,
      '[hidden]': { display: 'none !important' },
      '@media (prefers-reduced-motion: reduce)': { '*': { transitionDuration: '0s !important' } },
    },
  },
  MuiButtonBase: {
    defaultProps: { disableRipple: true },
    styleOverrides: { root: { '&.Mui-focusVisible': FOCUS_RING } },
  },
  MuiButton: {
    defaultProps: { disableElevation: true, variant: 'outlined', color: 'inherit' },
    styleOverrides: {
      root: {
        minWidth: 0,
        minHeight: CONTROL_HEIGHT,
        padding: '0 12px',
        flexShrink: 0,
        whiteSpace: 'nowrap',
        '&.Mui-focusVisible': { outlineOffset: 1 },
        variants: [
          { props: { size: 'small' }, style: { minHeight: 26, padding: '0 8px', fontSize: 13 } },
          { props: { size: 'large' }, style: { minHeight: 40, fontSize: 14 } },
          {
            props: { variant: 'outlined', color: 'inherit' },
            style: { borderColor: CONTROL_BORDER },
          },
        ],
      },
      startIcon: { marginRight: 6, marginLeft: -2, '& > *:nth-of-type(1)': { fontSize: 16 } },
    },
  },
  MuiIconButton: {
    styleOverrides: { root: { borderRadius: 6, padding: 7 }, sizeSmall: { padding: 4 } },
  },
  MuiSvgIcon: {
    styleOverrides: { fontSizeMedium: { fontSize: 18 }, fontSizeSmall: { fontSize: 16 } },
  },
  MuiLink: { defaultProps: { underline: 'hover' } },
  MuiOutlinedInput: {
    styleOverrides: {
      root: {
        backgroundColor: color('background-paper'),
        '&:hover:not(.Mui-focused, .Mui-error, .Mui-disabled) .MuiOutlinedInput-notchedOutline': {
          borderColor: color('text-secondary'),
        },
        '&.Mui-focused': { boxShadow: `0 0 0 3px ${tint('primary', 0.16)}` },
        '&.Mui-focused .MuiOutlinedInput-notchedOutline': { borderWidth: 1 },
        '&.MuiInputBase-multiline': { padding: 0 },
        '&.MuiInputBase-adornedStart': { paddingLeft: 8 },
        '&.MuiInputBase-adornedEnd': { paddingRight: 4 },
      },
      input: {
        padding: `${sized(6, 0.75)} 10px`,
        '&::placeholder': { color: color('text-secondary'), opacity: 0.9 },
      },
      notchedOutline: { borderColor: CONTROL_BORDER },
    },
  },
  MuiFormLabel: {
    styleOverrides: {
      root: {
        fontSize: sized(13),
        fontWeight: 500,
        '&, &.Mui-focused, &.Mui-error': { color: color('text-primary') },
      },
      asterisk: { color: color('error-main') },
    },
  },
  MuiFormHelperText: { styleOverrides: { root: { margin: '4px 0 0' } } },
  MuiCheckbox: { styleOverrides: { root: { padding: 6, borderRadius: 6 } } },
  MuiSwitch: { defaultProps: { size: 'small' } },
  MuiChip: {
    defaultProps: { size: 'small' },
    styleOverrides: { root: { borderRadius: 4, height: 22 } },
  },
  MuiAutocomplete: {
    styleOverrides: {
      paper: { ...floating, margin: '4px 0' },
      listbox: { padding: 4, '& .MuiAutocomplete-option': { borderRadius: 4, padding: '6px 8px' } },
      tag: { margin: 2 },
      root: {
        '& .MuiOutlinedInput-root': { padding: '3px 4px' },
        '& .MuiOutlinedInput-root .MuiAutocomplete-input': { padding: '3px 6px' },
        '&:not(.Mui-focused) .MuiOutlinedInput-root .MuiAutocomplete-input': { minWidth: 0 },
      },
    },
  },
  MuiPaper: {
    defaultProps: { elevation: 0 },
    styleOverrides: { root: { backgroundImage: 'none' } },
  },
  MuiPopover: { styleOverrides: { paper: floating } },
  MuiMenu: { styleOverrides: { list: { padding: 4, minWidth: 140 } } },
  MuiMenuItem: {
    styleOverrides: { root: { borderRadius: 4, padding: '6px 8px', gap: 8, minHeight: 32 } },
  },
  MuiBackdrop: {
    styleOverrides: {
      root: { '&:not(.MuiBackdrop-invisible)': { backgroundColor: 'rgb(10 12 16 / 0.4)' } },
    },
  },
  MuiDialog: { styleOverrides: { paper: { ...floating, borderRadius: 10 } } },
  MuiTooltip: {
    defaultProps: { disableInteractive: true, enterDelay: 400 },
    styleOverrides: { tooltip: { fontSize: 12, fontWeight: 400, backgroundColor: '#2b2f36' } },
  },
  MuiAlert: {
    styleOverrides: {
      root: { padding: '2px 12px', overflowWrap: 'anywhere' },
      icon: { alignItems: 'center', marginRight: 8 },
      action: { alignItems: 'center', paddingTop: 0 },
    },
  },
  MuiPaginationItem: { styleOverrides: { root: { minWidth: 28, height: 28, margin: '0 1px' } } },
};

export const theme = createTheme({
  cssVariables: { colorSchemeSelector: 'data-theme' },
  colorSchemes: {
    light: {
      palette: {
        primary: { main: '#0a64c2', dark: '#08529f' },
        success: { main: '#17703a' },
        warning: { main: '#915400' },
        error: { main: '#bf2a2a' },
        info: { main: '#565e6b' },
        background: { default: '#f4f5f7', paper: '#ffffff' },
        text: { primary: '#1f2329', secondary: '#5b626e' },
        divider: '#e4e6ea',
        action: { active: '#5b626e', hover: '#1f23290b', selected: '#1f232914' },
      },
    },
    dark: {
      palette: {
        primary: { main: '#5eadff', dark: '#85c0ff', contrastText: '#08182b' },
        success: { main: '#5bc983' },
        warning: { main: '#eab04f' },
        error: { main: '#ff8580', dark: '#ffa19d', contrastText: '#2b0808' },
        info: { main: '#a6aebb' },
        background: { default: '#0f1114', paper: '#181b20' },
        text: { primary: '#e6e8ec', secondary: '#9fa7b3' },
        divider: '#2a2e36',
        action: { active: '#9fa7b3', hover: '#ffffff0d', selected: '#ffffff17' },
      },
    },
  },
  // Under `md` the sidebar is a drawer; under `sm` rows are cards and dialogs fill the screen.
  breakpoints: { values: { xs: 0, sm: 640, md: 992, lg: 1280, xl: 1600 } },
  shape: { borderRadius: 6 },
  transitions: { duration: { enteringScreen: 140, leavingScreen: 100 } },
  typography: {
    fontFamily: FONT_FAMILY,
    h1: { fontSize: 22, fontWeight: 600, lineHeight: 1.4, letterSpacing: 0 },
    h2: { fontSize: sized(16), fontWeight: 600, lineHeight: 1.5, letterSpacing: 0 },
    h3: { fontSize: sized(14), fontWeight: 600, lineHeight: 1.5, letterSpacing: 0 },
    body1: { fontSize: sized(14), lineHeight: 1.5 },
    body2: { fontSize: sized(13), lineHeight: 1.5 },
    caption: { fontSize: 12, lineHeight: 1.5 },
    button: { fontSize: sized(14), fontWeight: 500, lineHeight: 1.5, textTransform: 'none' },
  },
  components,
});

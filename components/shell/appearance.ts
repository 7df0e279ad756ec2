import { darken, decomposeColor, getContrastRatio, lighten } from '@mui/material/styles';
import { DEFAULT_SETTINGS, type Settings } from './settings';

/** The contrast is above AA's 4.5, so that text still meets that on a wash of its own colour. */
const SCHEMES = {
  light: { paper: '#ffffff', contrast: 5.9, strengthen: darken },
  dark: { paper: '#181b20', contrast: 7, strengthen: lighten },
};

type Scheme = keyof typeof SCHEMES;

/** The nearest shade of a colour that can be read as text, and can carry a button's label. */
export function readableShade(color: string, scheme: Scheme): string {
  const { paper, contrast, strengthen } = SCHEMES[scheme];
  let amount = 0;
  while (getContrastRatio(strengthen(color, amount), paper) < contrast) amount += 1 / 64;
  return strengthen(color, amount);
}

function primaryPalette(color: string, scheme: Scheme): string {
  const main = readableShade(color, scheme);
  const shades = { main, dark: SCHEMES[scheme].strengthen(main, 0.2), light: lighten(main, 0.2) };
  return Object.entries(shades)
    .map(([name, shade]) => {
      const variable = `--mui-palette-primary-${name}`;
      return `${variable}:${shade};${variable}Channel:${decomposeColor(shade).values.join(' ')};`;
    })
    .join('');
}

/** What the theme adds to text, and several times over to the height of controls. */
const SIZE_STEPS = { small: '-1px', medium: '0px', large: '2px' };

/** Overrides the theme's variables, so that a change of colour or size renders nothing again. */
export function appearanceCss({ theme, size }: Pick<Settings, 'theme' | 'size'>): string {
  const sizes = `:root{--size-step:${SIZE_STEPS[size]}}`;
  if (theme === DEFAULT_SETTINGS.theme) return sizes;
  return [
    sizes,
    `html:root{${primaryPalette(theme, 'light')}}`,
    `[data-theme][data-theme=dark]{${primaryPalette(theme, 'dark')}}`,
  ].join('');
}

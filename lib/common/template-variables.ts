/**
 * A template names a variable as `{{key}}`, and leaves a blank for its writer as `{{?what}}`.
 * Keys are what is stored; an editor shows each as its label.
 */
const PLACE = /\{\{([^{}]{1,200})\}\}/g;
const BLANK = /^[?？]\s*/;

export interface NamedVariable {
  key: string;
  label: string;
}

function rewrite(template: string, change: (name: string) => string): string {
  return template.replace(PLACE, (_, name: string) =>
    change(name.replaceAll('&nbsp;', ' ').trim()),
  );
}

export function placeOf(name: string): string {
  return `{{${name}}}`;
}

/** How something that the writer must still fill in stands in their text. */
export function blankMark(label: string): string {
  return `【${label}】`;
}

export function keysToLabels(template: string, variables: NamedVariable[]): string {
  return rewrite(template, (name) =>
    placeOf(variables.find((one) => one.key === name)?.label ?? name),
  );
}

export function labelsToKeys(template: string, variables: NamedVariable[]): string {
  return rewrite(template, (name) =>
    placeOf(variables.find((one) => one.label === name)?.key ?? name),
  );
}

/** The first name that is no variable. Formatting inside the braces makes any name one. */
export function findUnknownVariable(template: string, keys: string[]): string | undefined {
  const unknown: string[] = [];
  rewrite(template, (name) => {
    const isKnown = BLANK.test(name) ? /^.\s*[^<>&\s][^<>&]*$/.test(name) : keys.includes(name);
    if (!isKnown) unknown.push(name);
    return '';
  });
  return unknown[0];
}

export interface Filled {
  text: string;
  /** The labels of the blanks, and of the variables that had no value. */
  blanks: string[];
}

export interface FilledVariable extends NamedVariable {
  value?: string;
  /** The blanks that it fills in, when it has a value. */
  answers?: string[];
}

/** One pass, so a value that looks like a variable stays as it is. */
export function fillTemplate(
  template: string,
  variables: FilledVariable[],
  escape: (text: string) => string = (text) => text,
): Filled {
  const blanks = new Set<string>();
  const text = rewrite(template, (name) => {
    const variable = variables.find(({ key }) => key === name);
    const label = variable?.label ?? name.replace(BLANK, '');
    const { value } = variable ?? variables.find(({ answers }) => answers?.includes(label)) ?? {};
    if (value) return escape(value);
    blanks.add(label);
    return blankMark(label);
  });
  return { text, blanks: [...blanks] };
}

import { toNestErrors } from '@hookform/resolvers';
import { useRef, type BaseSyntheticEvent } from 'react';
import {
  get,
  useForm,
  type DefaultValues,
  type FieldError,
  type FieldValues,
  type Path,
  type Resolver,
  type UseFormReturn,
} from 'react-hook-form';
import type * as z from 'zod';
import { isServersOwnId } from '@/lib/client/availability';
import { CallError, messageOf } from '@/lib/client/call-error';
import { currentLocale } from '@/lib/client/i18n';
import { describeIssue } from '@/lib/contract/describe-issue';

export interface CallFormOptions<Values extends FieldValues> {
  /** The call's request, or a schema built on it. It checks the values and does not change them. */
  schema: z.ZodType;
  defaultValues: Values;
  /** Marks a text field as soon as it is left, rather than at the first submit. */
  checksOnBlur?: boolean;
  /** Make the call with `quiet`: the form shows why it failed. */
  onSubmit: (values: Values) => Promise<unknown>;
}

export interface CallForm<Values extends FieldValues> extends UseFormReturn<Values> {
  submit: (event?: BaseSyntheticEvent) => Promise<void>;
  /** At this instant. The form's state says so only from its next render. */
  isSending: () => boolean;
  /** Marks the fields that a failed call names; any other cause is shown for the whole form. */
  showFailure: (error: unknown) => void;
}

function resolverOf<Values extends FieldValues>(schema: z.ZodType): Resolver<Values> {
  return (values, _context, options) => {
    const { error } = schema.safeParse(values, { reportInput: true });
    const issues = (error?.issues ?? []).filter(
      ({ path }) => !isServersOwnId(path.at(-1), get(values, path.join('.'))),
    );
    if (issues.length === 0) return { values, errors: {} };
    const errors: Record<string, FieldError> = {};
    for (const issue of issues) {
      const message = describeIssue(issue, currentLocale());
      errors[issue.path.join('.')] ??= { type: issue.code, message };
    }
    return { values: {}, errors: toNestErrors(errors, options) };
  };
}

/** A group such as `imap` has no control of its own to show a message under. */
function isField(value: unknown): boolean {
  return value !== undefined && (typeof value !== 'object' || Array.isArray(value));
}

export function useCallForm<Values extends FieldValues>(
  options: CallFormOptions<Values>,
): CallForm<Values> {
  const form = useForm<Values>({
    defaultValues: options.defaultValues as DefaultValues<Values>,
    resolver: resolverOf(options.schema),
    mode: options.checksOnBlur ? 'onTouched' : 'onSubmit',
  });
  const isSending = useRef(false);

  const showFailure = (error: unknown): void => {
    const faults = Object.entries(error instanceof CallError ? error.fields : {});
    const marked = faults.filter(([name]) => isField(get(form.getValues(), name)));
    marked.forEach(([name, message], index) =>
      form.setError(name as Path<Values>, { message }, { shouldFocus: index === 0 }),
    );
    if (marked.length === 0 || marked.length < faults.length) {
      form.setError('root.call', { message: messageOf(error) });
    }
  };

  const submit = async (event?: BaseSyntheticEvent): Promise<void> => {
    event?.preventDefault();
    // React carries a dialog's submit event up to the form that the dialog was opened from.
    event?.stopPropagation();
    if (isSending.current) return;
    isSending.current = true;
    await form.handleSubmit((values) => options.onSubmit(values).catch(showFailure))();
    isSending.current = false;
  };

  return { ...form, submit, showFailure, isSending: () => isSending.current };
}

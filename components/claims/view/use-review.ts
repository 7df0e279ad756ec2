import { useEffect, useRef } from 'react';
import { useFormState } from 'react-hook-form';
import { useConfirm } from '@/components/ui/confirm';
import { useCallForm, type CallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { sumOf, withSign, yuanOf } from '@/lib/common/money';
import { reviewClaim, reviewForm } from '@/lib/contract/claims';
import { useRefreshClaims, type Detail } from '../parts';
import { viewMessages } from './messages';

export interface Review {
  comment: string;
  lines: { id: string; approved: string; cutReason: string }[];
}

export const approvedIn = ({ lines }: Pick<Review, 'lines'>): string =>
  sumOf(lines.map(({ approved }) => yuanOf(approved)));

/** Finance's cuts, which are sent with its approval and not before. */
export function useReview(
  claim: Detail,
  onUnsaved?: (isUnsaved: boolean) => void,
): { form: CallForm<Review>; approve: (taskId: string) => void } {
  const [t, confirm, refresh] = [useMessages(viewMessages), useConfirm(), useRefreshClaims()];
  const task = useRef('');
  const form = useCallForm<Review>({
    schema: reviewForm,
    defaultValues: {
      comment: '',
      lines: claim.lines.map(({ id, approved, cutReason }) => ({ id, approved, cutReason })),
    },
    async onSubmit(values) {
      const title = t.approveFor(withSign(approvedIn(values)));
      if (
        !(await confirm({ title, detail: `${claim.userName} · ${claim.title}`, action: t.approve }))
      )
        return;
      await api(reviewClaim, { ...values, taskId: task.current }, { quiet: true });
      showMessage('success', t.reviewed);
      await refresh();
    },
  });
  const { isDirty } = useFormState({ control: form.control });
  useUnsavedWork(isDirty);
  useEffect(() => {
    onUnsaved?.(isDirty);
    return () => onUnsaved?.(false);
  }, [isDirty, onUnsaved]);

  const approve = (taskId: string): void => {
    task.current = taskId;
    void form.submit();
  };
  return { form, approve };
}

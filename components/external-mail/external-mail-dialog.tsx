import { useState, type ReactNode } from 'react';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { ExternalMail } from './external-mail';
import { externalMessages } from './messages';
import type { MailParameters } from './parameters';

export interface ExternalMailDialogProps extends MailParameters {
  /** The mail was sent. `onCloseDialog` follows. */
  onClickOk?: () => void;
  /** Stop rendering the dialog. */
  onCloseDialog: () => void;
}

export function ExternalMailDialog(props: ExternalMailDialogProps): ReactNode {
  const { onClickOk, onCloseDialog, ...parameters } = props;
  const t = useMessages(externalMessages);
  const confirmDiscard = useConfirmDiscard();
  const [isUnsaved, setUnsaved] = useState(false);
  const close = async (): Promise<void> => {
    if (!isUnsaved || (await confirmDiscard())) onCloseDialog();
  };
  const finish = (): void => {
    onClickOk?.();
    onCloseDialog();
  };
  return (
    <Dialog title={t.write} width={860} onClose={close}>
      <ExternalMail parameters={parameters} onSent={finish} onUnsavedChange={setUnsaved} />
    </Dialog>
  );
}

import {
  lazy,
  Suspense,
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useMemo,
  useSyncExternalStore,
  type ComponentType,
  type ReactNode,
} from 'react';
import { showMessage } from '@/lib/client/notices';
import { useMessages } from './locale';
import { uiMessages } from './messages';
import { neverChanges } from './never-changes';

/**
 * Suspense for code that may still have to load. Once React has shown a fallback it keeps it for
 * 300 ms, however soon the code comes. So in the browser this shows the placeholder as ordinary
 * content, and swaps in the children by a background render, which shows no fallback.
 */
export function WhenLoaded(props: { placeholder?: ReactNode; children: ReactNode }): ReactNode {
  const cameWithPage = useSyncExternalStore(
    neverChanges,
    () => false,
    () => true,
  );
  const isDue = useDeferredValue(true, cameWithPage);
  const { placeholder, children } = props;
  // This renders again straight after hydration. A new element would then make React throw away
  // the server's HTML of whatever is still waiting for its code, and with it any click on that.
  return useMemo(
    () => <Suspense fallback={placeholder}>{isDue ? children : placeholder}</Suspense>,
    [isDue, placeholder, children],
  );
}

/** Says so and closes again, since a crash here would take the unsaved tabs with it. */
function NotLoaded({ onClose }: { onClose?: () => void }): null {
  const t = useMessages(uiMessages);
  const giveUp = useEffectEvent(() => {
    showMessage('error', t.partNotLoaded);
    onClose?.();
  });
  useEffect(() => giveUp(), []);
  return null;
}

/** A component, such as a dialog with its form, whose code loads when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const Loaded = lazy(async () => ({
    default: await load().catch(() => NotLoaded as ComponentType<Props>),
  })) as ComponentType<Props>;
  return function OnDemand(props: Props): ReactNode {
    return (
      <WhenLoaded>
        <Loaded {...props} />
      </WhenLoaded>
    );
  };
}

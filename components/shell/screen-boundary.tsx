import ReportOutlined from '@mui/icons-material/ReportOutlined';
import Button from '@mui/material/Button';
import { Component, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { EmptyState } from '@/components/ui/states';
import { shellMessages } from './messages';

export function Crashed({ error, onRetry }: { error: unknown; onRetry: () => void }): ReactNode {
  const t = useMessages(shellMessages);
  // A script that failed to load is remembered as failed, so only a new page load can fetch it.
  const needsPageLoad = error instanceof Error && error.name === 'ChunkLoadError';
  return (
    <EmptyState
      icon={<ReportOutlined />}
      title={t.crashed}
      detail={needsPageLoad ? t.staleDetail : t.crashedDetail}
      action={
        <Button onClick={() => (needsPageLoad ? location.reload() : onRetry())}>{t.reload}</Button>
      }
    />
  );
}

interface State {
  failure?: { error: unknown };
}

/** Keeps one screen's crash inside its tab. */
export class ScreenBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: { error } };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (!failure) return this.props.children;
    return <Crashed error={failure.error} onRetry={() => this.setState({ failure: undefined })} />;
  }
}

import { useLocale } from '@/components/ui/locale';
import type { Option } from '@/components/ui/select';
import { CHAT_SERVICE_NAMES, CHAT_SERVICES, type ChatService } from '@/lib/common/chat';

/** Empty where a server names no service. */
export function useServiceName(): (service: string | undefined) => string {
  const { locale } = useLocale();
  return (service) => CHAT_SERVICE_NAMES[service as ChatService]?.[locale] ?? '';
}

export function useServiceOptions(): Option[] {
  const nameOf = useServiceName();
  return CHAT_SERVICES.map((value) => ({ value, label: nameOf(value) }));
}

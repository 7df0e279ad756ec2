import type { Call } from '@/lib/contract/call';
import type { Company, Request } from './company';
import { factsOf, coreOf, type Place } from './schemas';

const NO_SUCH_ID = 2_000_000_000;

export const nameAt = ({ path }: Place) =>
  String(path.findLast((step) => typeof step === 'string'));

/** By its name, or by its bounds, which only an id and a version have. */
export function holdsId(place: Place) {
  if (['array', 'record', 'object'].includes(coreOf(place.schema)._zod.def.type)) return false;
  const isBounded = factsOf(place.schema).bounds.includes(2 ** 31 - 1);
  return (
    /^ids?$|Ids?$/.test(nameAt(place)) || (isBounded && !/version|edition/.test(nameAt(place)))
  );
}

export const isOpenToStaff = ({ access }: Call) => ['signedIn', 'policy'].includes(access.kind);

/** Those of the ids that get the asker more, in reply or in effect, than one that does not exist. */
export async function idsThatWork(company: Company, request: Request, place: Place, ids: number[]) {
  const isRead = request.call.method === 'GET';
  const written = async () => (isRead ? 0 : company.database.rowsWritten());
  let before = await written();
  async function outcomeOf(id: number) {
    const fields = place.put(place.schema.safeParse(id).success ? id : String(id));
    const { errno, text } = await company.ask({ ...request, fields });
    const rows = -before + (before = await written());
    if (errno === 502) return 'failed';
    // A new record's id differs each time.
    return errno ? 'refused' : `${rows} ${isRead ? text : text.replace(/\d+/g, '0')}`;
  }
  const harmless = ['refused', await outcomeOf(NO_SUCH_ID)].filter((one) => one !== 'failed');
  const working: number[] = [];
  for (const id of ids) if (!harmless.includes(await outcomeOf(id))) working.push(id);
  return working;
}

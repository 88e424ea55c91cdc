import * as v from 'valibot';
import { codeOf, messageOf } from '../../platform/failure.ts';
import { counted } from '../../text/wording.ts';
import type { BonfireAccount } from './account.ts';
import type { Episode } from './episodes.ts';

const TIMEOUT_MS = 15_000;
const Accepted = v.pipe(v.string(), v.parseJson(), v.object({ success: v.literal(true) }));

interface Trouble {
  cause: string;
  /** The next episode would fare no better. */
  lasting: boolean;
}

export interface Posting {
  complete: boolean;
  /** For the user. */
  line: string;
}

/** Posts one episode after another, for as long as that can work. Never throws. */
export async function postEpisodes(
  account: BonfireAccount,
  episodes: readonly Episode[],
  timeoutMs: number = TIMEOUT_MS,
): Promise<Posting> {
  let posted = 0;
  let trouble: Trouble | undefined;
  for (const episode of episodes) {
    const outcome = await post(account, episode, timeoutMs);
    if (!outcome) posted++;
    trouble = outcome ?? trouble;
    if (trouble?.lasting) break;
  }
  const all = counted(episodes.length, 'episode');
  if (!trouble) return { complete: true, line: `Posted ${all} to Bonfire.` };
  return { complete: false, line: `Bonfire took ${posted} of ${all}: ${trouble.cause}. The bundle is whole.` };
}

async function post(
  { url, key, id }: BonfireAccount,
  episode: Episode,
  timeoutMs: number,
): Promise<Trouble | undefined> {
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(`${url}/knowledge_graph/episode/create`, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
      body: JSON.stringify({
        bonfire_id: id,
        name: episode.name,
        episode_body: episode.body,
        source: 'text',
        source_description: 'handoff-tui',
        reference_time: new Date().toISOString(),
      }),
      // The user agreed to this server, and to no other that it might name.
      redirect: 'manual',
      signal,
    });
    return troubleIn(response.status, await response.text());
  } catch (error) {
    const reason = error instanceof Error && error.cause ? error.cause : error;
    const cause = `it cannot be reached (${codeOf(reason) ?? messageOf(reason)})`;
    return { cause: signal.aborted ? `no answer came in ${timeoutMs / 1000} s` : cause, lasting: true };
  }
}

/** The server's own words are not repeated: they could hold the key. */
function troubleIn(status: number, body: string): Trouble | undefined {
  if (status === 401 || status === 403) return { cause: `it refused BONFIRE_API_KEY (HTTP ${status})`, lasting: true };
  if (status === 429) return { cause: 'it is limiting requests (HTTP 429); export again later', lasting: true };
  if (status >= 300) return { cause: `it answered HTTP ${status}`, lasting: status < 400 || status === 404 };
  return v.safeParse(Accepted, body).success
    ? undefined
    : { cause: 'its answer did not say "success": true', lasting: false };
}

import { loadSettings } from '../agents/settings.ts';
import type { Query } from '../search/query/parse-query.ts';
import { addressOf } from '../search/reading/address.ts';
import { OpenConversation } from '../search/reading/open-conversation.ts';
import type { Excerpt } from '../search/reading/turns.ts';
import { quotationOf } from '../search/recall/answers.ts';
import { parseRecallQuery, refuseIfExcluded } from '../search/recall/look-ups.ts';
import { complain, print } from './output.ts';
import { limitIn, withFreshIndex } from './search.ts';

export interface RecallOptions {
  session?: string;
  json?: boolean;
  limit: string;
  mcp?: boolean;
  agent?: string;
}

export async function recall(words: readonly string[], options: RecallOptions): Promise<void> {
  const [typed, limit] = [words.join(' '), limitIn(options.limit)];
  const query = parseRecallQuery(typed, process.cwd());
  const saysWhere = query.filters.some(({ name }) => name === 'project' || name === 'session');
  const within = saysWhere ? undefined : process.cwd();
  const found =
    options.session === undefined
      ? await withFreshIndex((index) => index.recall({ query: typed, within, limit }))
      : await inConversation(options.session, query, limit);
  if (options.json) return print(JSON.stringify(found.map(forScripts), null, 2));
  if (found.length > 0) return print(found.map(forReading).join('\n\n'));
  const where = options.session !== undefined ? ' in that conversation' : saysWhere ? '' : ' in this project';
  complain(`Nothing matches${where}. A session must hold every word: try fewer.`);
}

async function inConversation(target: string, query: Query, limit: number): Promise<Excerpt[]> {
  const { settings, warnings } = loadSettings();
  const conversation = await OpenConversation.open(await addressOf(target), settings);
  refuseIfExcluded(conversation);
  [...warnings, ...conversation.outline.notices].forEach(complain);
  return conversation.passages(query, limit);
}

function forScripts({ sessionId: session, turn, role, text, about }: Excerpt): object {
  return { session, turn, role, text, about };
}

function forReading(excerpt: Excerpt): string {
  const { sessionId, turn, role } = excerpt;
  return `${sessionId} · turn ${turn} · ${role}\n${quotationOf(excerpt)}`;
}

import { parseQuery } from '../query/parse-query.ts';
import { Conversations } from '../reading/conversations.ts';
import { findMatch } from '../reading/find-match.ts';
import type { ReadingFunctions, SearchSetup } from './protocol.ts';

export function readingFunctions({ project, settings }: SearchSetup): ReadingFunctions {
  const conversations = new Conversations(settings);
  return {
    openConversation: (address) => conversations.withLatest(address, ({ outline }) => outline),
    readTurns: (address, from, to) => conversations.with(address, (open) => open.read(from, to)),
    placeOf: (address, pointer) => conversations.with(address, (open) => open.placeOf(pointer)),
    findMatch: (address, text, from, direction) =>
      conversations.with(address, (open) => findMatch(open, text, from, direction)),
    passagesOf: (address, query, limit) =>
      conversations.withLatest(address, (open) =>
        open.passages(parseQuery(query, { project, now: Date.now() }), limit),
      ),
  };
}

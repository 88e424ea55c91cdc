// Version 1 kept each passage once, on one line, and no turns. They are made out again as well as they can be.
import * as v from 'valibot';
import type { Handoff } from '../../handoff/model.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { Step } from '../reading/turns.ts';
import { type Digest, IS_NEWER, SHARED_FIELDS } from './digest-format.ts';
import { type Exchange, pack } from './turn-record.ts';

/** The log cuts a message, but not this near its start. */
const KNOWN_BY = 60;

const Stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    version: v.literal(1, IS_NEWER),
    ...SHARED_FIELDS,
    passages: v.array(v.tuple([v.picklist(['user', 'agent', 'command', 'error', 'file', 'note']), v.string()])),
  }),
);

/** It names no transcript and no rules, so it is redacted anew, and made anew if there still is a transcript. */
export function digestOfVersion1(json: string): Digest {
  const { entry, handoff, activity, passages } = v.parse(Stored, json);
  const source = { transcript: entry.path, offset: 0 };
  const exchanges: Exchange[] = [[]];
  for (const [voice, text] of passages) {
    if (voice === 'user') exchanges.push([]);
    const steps = exchanges.at(-1) as Step[];
    const last = steps.at(-1);
    if (voice === 'command') steps.push({ kind: 'command', head: text, text: '', source });
    else if (voice === 'error' && last?.kind === 'command' && !last.failed) Object.assign(last, { text, failed: true });
    else if (voice === 'error') steps.push({ kind: 'tool', head: 'Failed', text, failed: true, source });
    else if (voice !== 'file') steps.push({ kind: voice === 'user' ? 'user' : 'reply', head: '', text, source });
  }
  return {
    ...{ stamp: '', basis: '', redaction: '', learntAt: [], entry, handoff, activity, isFromPassages: true },
    files: passages.filter(([voice]) => voice === 'file').map(([, path]) => path),
    record: { turns: numbersOf(exchanges, handoff), undone: [], withdrawn: [], blocks: [pack(exchanges)] },
  };
}

/** A message that the log still shows has its number from there. Any other follows the one before it. */
function numbersOf(exchanges: readonly Exchange[], { items }: Handoff): number[] {
  const logged = items.flatMap(({ log, text }) =>
    log?.role === 'request' ? { turn: log.turn, start: oneLine(text).slice(0, KNOWN_BY) } : [],
  );
  let turn = 0;
  return exchanges.map(([first], index) => {
    const found = logged.find((request) => request.turn >= turn && first?.text.slice(0, KNOWN_BY) === request.start);
    if (index > 0) turn = found?.turn ?? turn + 1;
    return turn;
  });
}

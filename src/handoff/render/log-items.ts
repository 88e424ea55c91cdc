// The conversation, in section E.

import type { HandoffOptions } from '../../settings/handoff-options.ts';
import { ELLIPSIS, shorten } from '../../text/shorten.ts';
import { counted } from '../../text/wording.ts';
import type { EntryOf } from '../facts/conversation.ts';
import type { Facts } from '../facts/facts.ts';
import type { LogEntry } from '../facts/log.ts';
import { memoised } from '../facts/memoised.ts';
import { corrects } from '../facts/message.ts';
import { shownPath } from '../facts/paths.ts';
import { spoken } from '../facts/replies.ts';
import { runOf } from '../facts/runs.ts';
import { idOf, makeItem } from '../item.ts';
import type { Item } from '../model.ts';
import { cutProse, GAP, gapIn, namingTurn, printedLength } from './cuts.ts';
import { clipped, commandLine, messageText, quoted, withoutBlankLines } from './quoting.ts';

/** The length of a message that is older than the last `maxUserMessages`. */
const OLDER_MESSAGE = 240;
/** How many times longer than the others the last reply, and one that was accepted, may be. */
const LAST_REPLY_FACTOR = 3;
const CHANGES = { added: 'Created', updated: 'Edited', deleted: 'Deleted' };
const IDENTIFIER = /https?:\/\/[^\s"\\]+|"(?:id|key|number|identifier)" ?: ?"?[\w-]+"?/g;
/** Its subject is in the command, and its files are listed above. */
const COMMIT = /^(\[[\w./-]+ [0-9a-f]{7,}\]).*(?:\n .*)*/m;
/** Such as the JSON that an API answers with. */
const LONGEST_LINE = 500;
const LONG_LINE = new RegExp(`^.{${LONGEST_LINE},}`, 'gm');
const SHORT_OUTPUT = 200;

type Step = Exclude<LogEntry['entry'], { type: 'message' | 'reply' }>;

const messageItem = memoised(
  (message: EntryOf<'message'>): Item =>
    makeItem('log', messageText(message), { family: 'message', source: message.source }),
);

const replyItem = memoised(
  (reply: EntryOf<'reply'>): Item =>
    makeItem('log', withoutBlankLines(spoken(reply).replaceAll('**', '')), { family: 'reply', source: reply.source }),
);

const outputOf = memoised(({ output }: { output: string }): string =>
  withoutBlankLines(output)
    .trim()
    .replace(LONG_LINE, (line) => shorten(line, LONGEST_LINE)),
);

export function logItems({ log, directory, plan }: Facts, options: HandoffOptions): Item[] {
  const messages = log.filter(({ role }) => role === 'request');
  const firstWhole = messages.at(-Math.max(1, options.maxUserMessages))?.entry.order ?? 0;
  const lastReply = log.findLast(({ entry }) => entry.type === 'reply');
  const ids = new Set<string>();
  return log.flatMap((logged): Item[] => {
    const { entry, role, done, repeatedIn, steer } = logged;
    const place = { turn: entry.turn.number, role, ...(steer && { steer }) };
    const within = (text: string, length: number): string =>
      steer === 'wanted' || printedLength(text) <= length
        ? text
        : namingTurn(cutProse(text, length - gapIn(place.turn).length - 1), place.turn);
    let item: Item;
    if (entry.type === 'message') {
      const said = messageItem(entry);
      // A plan that the user's message only passes on is in D.
      const holdsPlan = plan?.state === 'under-way' && plan.entry.source.offset === entry.source.offset;
      const length = entry.order < firstWhole ? OLDER_MESSAGE : Infinity;
      const text = repeatedIn ? `(as in turn ${repeatedIn})` : within(said.text, length);
      const shown = holdsPlan ? `${said.text.split('\n', 1)[0]} (the plan is in D)` : text;
      const speaker = entry.channel === 'mid-turn' ? 'User, meanwhile' : 'User';
      item = {
        ...said,
        text: shown,
        log: {
          ...place,
          speaker,
          corrects: corrects(entry) || undefined,
          ...(entry.channel === 'focus' && { isFocus: true }),
        },
      };
    } else if (entry.type === 'reply') {
      const said = replyItem(entry);
      const length = options.maxAssistantChars * (logged === lastReply || role === 'accepted' ? LAST_REPLY_FACTOR : 1);
      item = {
        ...said,
        ...(role === 'remark' && { id: idOf('reply', `${place.turn} ${said.text}`) }),
        text: length > 0 ? within(said.text, length) : '',
        log: { ...place, speaker: agentAfter(done) },
      };
    } else {
      const failed = (entry.type === 'command' && runOf(entry).verdict === 'failed') || undefined;
      item = { ...stepItem(entry, logged, directory), log: { ...place, failed } };
    }
    // The first to have these words is known by them alone.
    if (ids.has(item.id))
      item.id = idOf(item.id.split('-', 1)[0] ?? '', `${item.id} ${place.turn} ${entry.turn.entries.indexOf(entry)}`);
    ids.add(item.id);
    return item.text === '' ? [] : [item];
  });
}

function agentAfter({ edits, commands }: LogEntry['done'] = { edits: 0, commands: 0 }): string {
  const work = [edits > 0 && counted(edits, 'edit'), commands > 0 && counted(commands, 'command')].filter(Boolean);
  return work.length > 0 ? `Agent, after ${work.join(' and ')}` : 'Agent';
}

function stepItem(step: Step, { earlier = [], role }: LogEntry, directory: string): Item {
  const times = earlier.length > 0 ? `×${earlier.length + 1}` : '';
  const make = (what: string, notes: (string | false | undefined)[], detail: string, key = what): Item => {
    const note = [times, ...notes].filter(Boolean).join(', ');
    const head = note ? `${what} (${note})` : what;
    const turn = step.turn.number;
    const isCut = detail.includes(GAP) || (detail.length >= LONGEST_LINE / 2 && detail.includes(ELLIPSIS));
    // The same step in another turn is another step, so a pin that outlives its turn does not move there.
    const fields = { family: 'command', key: `${turn} ${key}`, head: head.length, source: step.source };
    return makeItem('log', head + (isCut ? namingTurn(detail, turn) : detail), fields);
  };
  const run = (command: string): string => `$ ${commandLine(command.replaceAll(`${directory}/`, ''), 180)}`;
  const result = (text: string): string => (text ? ` -> ${text}` : '');
  const output = (of: { output: string }): string =>
    role === 'outcome' ? identifiersIn(of.output) + outputOf(of).replace(COMMIT, '$1') : outputOf(of);
  switch (step.type) {
    case 'command': {
      const failure = earlier.findLast((old) => old.type === 'command' && old.outcome === 'failed') as
        | EntryOf<'command'>
        | undefined;
      const code = ({ exitCode }: EntryOf<'command'>): string =>
        exitCode === undefined ? 'failed' : `exit ${exitCode}`;
      const note = step.outcome === 'failed' ? code(step) : failure && `${code(failure)} before`;
      return make(
        run(step.command),
        [note, step.outcome === 'unknown' && 'exit code not recorded'],
        result(output(step)),
        step.command,
      );
    }
    case 'tool-call':
      if (!step.edit) return make(run(step.command ?? ''), [], ' -> no result yet');
      return make(
        `Began to edit ${shownPath(step.edit.path, directory)}`,
        ['no result yet: look before repeating it'],
        `: ${step.edit.lines}`,
      );
    case 'service-call':
      return make(
        `Called ${step.name} ${clipped(step.input, 140)}`,
        [step.failed && 'failed'],
        result(output(step)),
        step.name + step.input,
      );
    case 'search':
      return make(
        `Searched for ${quoted(step.pattern, 120)}`,
        [],
        result(outputOf(step).replaceAll(`${directory}/`, '')),
      );
    case 'file-change': {
      const edits = [...earlier, step].filter((edit) => edit.type === 'file-change');
      const lines = edits
        .slice(-4)
        .map((edit) => edit.lines)
        .filter(Boolean)
        .join('\n');
      return make(
        `${CHANGES[step.change === 'deleted' ? 'deleted' : (edits[0] ?? step).change]} ${shownPath(step.path, directory)}`,
        [],
        lines && `: ${lines}`,
      );
    }
    case 'edit-failed':
      return make(`An edit of ${shownPath(step.path, directory)} was not made`, [], `: ${quoted(step.reason, 800)}`);
    case 'file-read':
      return make(`Read ${shownPath(step.path, directory)}`, [], result(outputOf(step)));
    case 'report':
      return make(
        `Subagent ${quoted(step.from, 80)} reported`,
        [],
        result(withoutBlankLines(step.text.replaceAll('**', ''))),
      );
    case 'job-start':
      return make(`Started in the background: ${clipped(step.description, 140)}`, [], '');
    case 'woken':
      return make('A schedule woke the agent', [], `: ${quoted(step.instructions, 200)}`);
  }
}

/** In a long answer they would be lost to the first cut. */
function identifiersIn(output: string): string {
  const identifiers = output.length > SHORT_OUTPUT ? [...new Set(output.match(IDENTIFIER))].slice(0, 4) : [];
  return identifiers.length > 0 ? `${identifiers.join(' ')}\n` : '';
}

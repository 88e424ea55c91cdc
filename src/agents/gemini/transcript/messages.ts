// What a message in the user's role holds: their words, or something that Gemini or a hook put there.

import { type JsonObject, objectsIn, textIn, textsIn } from '../../../platform/json.ts';
import type { EventBody } from '../../../transcript/events.ts';

export const CONTEXT_OPENING = '<session_context>';
/** What Gemini has its model say after its own summary, and what we have it say after a handoff. */
export const SUMMARY_TAKEN = 'Got it. Thanks for the additional context!';
export const HANDOFF_TAKEN = 'I have the handoff.';

const [HOOK_OPENING, HOOK_CLOSING] = ['<hook_context>', '</hook_context>'];
const GEMINIS_OWN =
  /^(?:<session_context>|\[System: |System: (?:Potential loop|Please continue)|Please continue\.$|Here is (?:a summary of changes in )?the user's editor context|- \*\*Workspace Directories:)/;
const STEERING = /^User steering update:\n<user_input>\n(.*)\n<\/user_input>/;
const JOB_ENDED = /\[Background command completed (successfully|with error)[^[\]]*background-(\d+)\.log\]/g;
const [JOB_OPENING, JOB_CLOSING] = [/(?:<output> )?\[Background command completed /, '</output>'];
const OWN_COMMAND = /^I ran the following shell command:\n```sh\n([^`]*(?:(?<=\\)`[^`]*)*)\n```\n\n.*\n```\n/;
const SLASH_COMMAND = /^(\/[\w:.-]+)(?:\s|$)/;
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' };

/** What a hook added, if the text begins with that, and the rest. */
export function splitHookContext(text: string): { added: EventBody[]; rest: string } {
  const end = text.startsWith(HOOK_OPENING) ? text.indexOf(HOOK_CLOSING) : -1;
  if (end < 0) return { added: [], rest: text };
  const added = text.slice(HOOK_OPENING.length, end).replace(/&(?:lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? '');
  return { added: [{ type: 'injected', text: added }], rest: text.slice(end + HOOK_CLOSING.length).trim() };
}

export function readUserMessage({ content, displayContent }: JsonObject): EventBody[] {
  const texts = textsIn(content);
  const { added: before, rest: first } = splitHookContext(texts[0] ?? '');
  const hint = STEERING.exec(first)?.[1];
  if (hint) return readSteering(hint);
  if (GEMINIS_OWN.test(first) || objectsIn(content).some((part) => part.functionResponse)) return [];
  // The parts in between are the files that the prompt named, which could say anything.
  const after = texts.length > 1 ? splitHookContext(texts.at(-1) ?? '').added : [];
  // A rewind goes back to the last event of its record, so the words come last.
  return [...before, ...after, ...wordsOf(splitHookContext(textIn(displayContent)).rest || first)];
}

/** Gemini passes on the output of a background command as though the user had typed it, joined to what they did type. */
function readSteering(hint: string): EventBody[] {
  const start = hint.search(JOB_OPENING);
  const end = hint.lastIndexOf(JOB_CLOSING);
  const text = start < 0 ? hint : (hint.slice(0, start) + (end < 0 ? '' : hint.slice(end + JOB_CLOSING.length))).trim();
  const ended = [...hint.matchAll(JOB_ENDED)].map(
    ([, how, id = '']): EventBody => ({ type: 'job-end', id, failed: how !== 'successfully' }),
  );
  return text ? [...ended, { type: 'user-words', channel: 'mid-turn', text }] : ended;
}

function wordsOf(text: string): EventBody[] {
  const ran = OWN_COMMAND.exec(text);
  if (ran) {
    const unescaped = (escaped = ''): string => escaped.replace(/\\([\\`])/g, '$1');
    const output = unescaped(text.slice(ran[0].length, -'\n```'.length));
    return [{ type: 'command', command: unescaped(ran[1]), outcome: 'unknown', output }];
  }
  const about = SLASH_COMMAND.exec(text)?.[1];
  if (about) return [{ type: 'user-words', channel: 'command', about, text: text.slice(about.length).trim() }];
  return text.trim() ? [{ type: 'user-words', channel: 'prompt', text }] : [];
}

import { loadSettings } from '../agents/settings.ts';
import { Failure } from '../platform/failure.ts';
import { addressOf } from '../search/reading/address.ts';
import { markdownOf } from '../search/reading/markdown.ts';
import { OpenConversation } from '../search/reading/open-conversation.ts';
import { rangeWithin } from '../search/reading/turn-range.ts';
import type { Outline, Turn } from '../search/reading/turns.ts';
import { complain } from './output.ts';
import { page } from './pager.ts';

export interface TranscriptOptions {
  turn?: string;
  json?: boolean;
}

const JSON_VERSION = 1;
const TURNS_AT_A_TIME = 10;

export async function transcript(target: string | undefined, options: TranscriptOptions): Promise<void> {
  const asked = options.turn === undefined ? undefined : rangeIn(options.turn);
  const { settings, warnings } = loadSettings();
  const conversation = await OpenConversation.open(await addressOf(target), settings);
  const { outline } = conversation;
  const { from, to } = asked ? rangeWithin(outline, ...asked) : { from: outline.first, to: outline.last };
  warnings.forEach(complain);
  async function* turns(): AsyncGenerator<Turn> {
    for (let start = from; start <= to; start += TURNS_AT_A_TIME)
      yield* await conversation.read(start, Math.min(to, start + TURNS_AT_A_TIME - 1));
  }
  await page((options.json ? asJson : asMarkdown)(outline, turns()), { mayUsePager: !options.json });
}

function rangeIn(text: string): [from: number, to: number] {
  const [, from, to = from] = /^(\d+)(?:[-–](\d+))?$/.exec(text.trim()) ?? [];
  if (from) return [Number(from), Number(to)];
  throw new Failure(`--turn is ${JSON.stringify(text)}: expected a number, or a range such as 3-7.`, { exitCode: 2 });
}

async function* asMarkdown(outline: Outline, turns: AsyncIterable<Turn>): AsyncGenerator<string> {
  const { title, agent, sessionId, directory, first, last, notices } = outline;
  const facts = [agent, `session ${sessionId}`, directory, `turns ${first} to ${last}`].join(' · ');
  yield `${[`# ${title}`, facts, ...notices].join('\n\n')}\n`;
  for await (const turn of turns) yield `\n${markdownOf([turn])}\n`;
}

/** A turn a line, so that it never has to be in memory whole. */
async function* asJson(outline: Outline, turns: AsyncIterable<Turn>): AsyncGenerator<string> {
  const { sessionId: session, agent, title, directory: cwd, notices } = outline;
  yield `${JSON.stringify({ version: JSON_VERSION, session, agent, title, cwd, notices }).slice(0, -1)},"turns":[`;
  let separator = '\n';
  for await (const turn of turns) {
    yield separator + JSON.stringify(forScripts(turn));
    separator = ',\n';
  }
  yield '\n]}\n';
}

function forScripts({ number, sessionId, steps }: Turn): object {
  return {
    ...{ turn: number, session: sessionId },
    steps: steps.map(({ kind, head, text, failed, exitCode, at, isShortened: shortened, isUndone: undone }) => {
      return { kind, head, text, failed, exitCode, at: at && new Date(at).toISOString(), shortened, undone };
    }),
  };
}

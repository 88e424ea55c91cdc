import { proseLines, withoutMarkup } from '../../text/sentences.ts';
import { closingQuestion } from '../language/questions.ts';
import { isAbout, subjectOf } from '../language/words.ts';
import type { Conclusion, Conversation, EntryOf } from './conversation.ts';
import { intentOf } from './message.ts';
import { reportOf, spoken, subjectsReported } from './replies.ts';
import type { TaskBoard } from './task-board.ts';

/** Tried in turn: the first that any line matches is how this plan marks its steps. */
const STEP_MARKS = [/^#{2,4} +(?:(?:Step|Phase|Task|Change|Part) +\w+|\w{1,2}[.):] )/i, /^\d+[.)] /];
/** A reply longer than this is a summary in the agent's own words, and need not name each step. */
const LONGEST_PROGRESS_NOTE = 400;

export interface Plan {
  entry: EntryOf<'plan'>;
  /** Redacted. */
  text: string;
  title?: string;
  /** `set-aside`: the user has gone on to something else, and nothing says that it was finished. */
  state: 'proposed' | 'under-way' | 'finished' | 'set-aside';
  /** The turn in which the agent last stopped work on it. */
  workedUntil?: number;
}

/** The latest plan from plan mode, and how far it has got. */
export function planOf(conversation: Conversation, board: TaskBoard): Plan | undefined {
  const entry = conversation.own('plan').at(-1);
  if (!entry) return undefined;
  const text = entry.text.trim();
  const plan = { entry, text, title: /^# +(?!Plan$)(.+)/m.exec(text)?.[1] };
  const prompts = conversation
    .all('message')
    .filter(({ order, channel }) => order > entry.order && channel === 'prompt');
  const isCarriedOut = conversation.all('file-change').some(({ order, isAside }) => order > entry.order && !isAside);
  const isApproved = entry.approved || (prompts[0] && (isCarriedOut || intentOf(prompts[0]) === 'approval'));
  if (!isApproved) return { ...plan, state: prompts.length > 1 ? 'set-aside' : 'proposed' };

  const work = conversation.conclusions.filter(({ reply, worked }) => worked && reply.order > entry.order);
  const next = prompts.find(
    (prompt) => prompt.order > (work[0]?.reply.order ?? Infinity) && intentOf(prompt) === 'request',
  );
  const own = work.filter(({ reply }) => reply.order < (next?.order ?? Infinity));
  const last = own.find((conclusion) => !stopsShort(conclusion, text));
  const hasOpenTasks = board.open.length > 0 && !board.isStale;
  if (last && (next || !hasOpenTasks)) return { ...plan, state: 'finished', workedUntil: last.reply.turn.number };
  const hasMovedOn = next && conversation.current.number - next.turn.number >= 2;
  return { ...plan, state: hasMovedOn ? 'set-aside' : 'under-way', workedUntil: own.at(-1)?.reply.turn.number };
}

/** An agent that stops part of the way says so: it names only some of the steps, says what is left, or asks. */
function stopsShort({ reply }: Conclusion, plan: string): boolean {
  const lines = proseLines(plan);
  const mark = STEP_MARKS.find((candidate) => lines.some((line) => candidate.test(line)));
  const steps = lines
    .filter((line) => mark?.test(line))
    .map((line) => subjectOf(withoutMarkup(line.replace(mark ?? '', ''))));
  const { done, notDone } = subjectsReported(reply);
  if (reportOf(reply).next.length > 0 || steps.some((step) => notDone.some((words) => isAbout(words, step))))
    return true;
  if (reply.text.length > LONGEST_PROGRESS_NOTE) return false;
  const reported = steps.filter((step) => done.some((words) => isAbout(words, step)));
  return reported.length < steps.length && (reported.length > 0 || closingQuestion(spoken(reply)) !== undefined);
}

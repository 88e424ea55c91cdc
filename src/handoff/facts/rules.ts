import type { SourcePointer } from '../../transcript/events.ts';
import { says } from '../language/cues.ts';
import { normalised } from '../language/similarity.ts';
import { coverage, type Subject, subjectOf, wordsOf } from '../language/words.ts';
import type { Conversation } from './conversation.ts';
import { memoised } from './memoised.ts';
import { isRule, isTyped, type Message, statementsOf } from './message.ts';

const MOST_RULES = 80;
const MOST_PER_MESSAGE = 12;
const LONGEST_RULE = 400;
/** A sentence with this share of a rule's words can end it. With less it may only narrow it, and both then stand. */
const ENDS = 0.75;
const NARROWS = 0.5;

export interface Rule {
  text: string;
  source?: SourcePointer;
}

/** A sentence that states a rule, or may go back on one. */
interface Ruling extends Rule {
  key: string;
  stands: boolean;
  forbids: boolean;
  permits: boolean;
  corrects: boolean;
  takesBack: boolean;
}

const subject = memoised(({ text }: Ruling): Subject => subjectOf(text));

/** Of the clauses that give leave: the rest of the sentence says what to do with it. */
const permitted = memoised(
  ({ text }: Ruling): Subject =>
    subjectOf(
      text
        .split(/[,;，、]/)
        .filter((clause) => says(clause, 'permits'))
        .join(' '),
    ),
);

function rulingOf(text: string, source: SourcePointer | undefined, stands: boolean): Ruling {
  const permits = !stands && says(text, 'permits');
  const forbids = says(text, 'forbids');
  const corrects = says(text, 'correction') || says(text, 'replaces');
  const takesBack = says(text, 'takesBack');
  return { text, source, key: normalised(text), stands, permits, forbids, corrects, takesBack };
}

const rulingsIn = memoised((message: Message): Ruling[] => {
  const statements = statementsOf(message).filter(({ text }) => text.length <= LONGEST_RULE);
  const listed = new Set<string>();
  const rulings = statements.flatMap(({ text, entries }, index): Ruling[] => {
    if (listed.has(text)) return [];
    if (!isRule(text)) {
      const mayGoBack =
        isTyped(message) && (['permits', 'correction', 'takesBack'] as const).some((cue) => says(text, cue));
      return mayGoBack && !says(message.words, 'once') ? [rulingOf(text, message.source, false)] : [];
    }
    // "Don't touch the code. Just explain." is for that turn.
    const next = statements[index + 1]?.text ?? '';
    if (says(next, 'forNow') && next.length < 40 && !says(next, 'rule')) return [];
    if (/[:：]$/.test(text) && entries.length === 0) return [];
    // The entries of a list mean nothing, or the opposite, without its lead.
    for (const entry of entries) listed.add(entry);
    return [rulingOf([text, entries.join('; ')].join(' ').trim(), message.source, true)];
  });
  return rulings.slice(0, MOST_PER_MESSAGE);
});

const rulingOfItem = memoised(({ text, source }: Rule): Ruling => rulingOf(text, source, true));

/** The user's standing rules, oldest first, and those that they have taken back. */
export function rulesOf(conversation: Conversation): { standing: Rule[]; lifted: Rule[] } {
  const entries = [...conversation.unread, ...conversation.all('message')].sort((a, b) => a.order - b.order);
  /** Only the same words merge. "Never edit a.ts" is close to "never edit b.ts", and is another rule. */
  const standing = new Map<string, Ruling>();
  const lifted: Ruling[] = [];
  let justGiven: Ruling[] = [];
  for (const entry of entries) {
    const rulings = entry.type === 'message' ? rulingsIn(entry) : entry.rules.map(rulingOfItem);
    const added = rulings.filter((ruling) => {
      const touched = entry.type === 'message' ? [...standing.values()].filter((old) => opposes(ruling, old)) : [];
      const redone = ruling.corrects ? justGiven.filter((old) => isSaidAnew(ruling, old)) : [];
      const ended = ruling.takesBack ? justGiven : [...redone, ...touched.filter((old) => ends(ruling, old))];
      for (const old of ended) if (standing.delete(old.key)) lifted.push(old);
      return ruling.stands || touched.length + redone.length > 0;
    });
    for (const ruling of added) {
      standing.delete(ruling.key);
      standing.set(ruling.key, ruling);
    }
    for (const key of standing.keys()) if (standing.size <= MOST_RULES || !standing.delete(key)) break;
    justGiven = entry.type === 'message' ? added : [];
  }
  return { standing: [...standing.values()], lifted: lifted.filter(({ key }) => !standing.has(key)) };
}

/** "Actually, use spaces" straight after "Use tabs": the same order, with another object. */
function isSaidAnew(correction: Ruling, old: Ruling): boolean {
  return !old.forbids && wordsOf(correction.text).includes(wordsOf(old.text)[0] ?? '');
}

function opposes(ruling: Ruling, old: Ruling): boolean {
  const isContrary = ruling.stands ? ruling.forbids !== old.forbids : ruling.permits;
  if (!old.stands && !ruling.stands) return false;
  if (isContrary && ruling.stands) return ends(ruling, old);
  return (isContrary || ruling.corrects) && coverage(subject(old), subject(ruling)) >= NARROWS;
}

function ends(ruling: Ruling, old: Ruling): boolean {
  const [repeated, narrowed] = [coverage(subject(old), subject(ruling)), coverage(subject(ruling), subject(old))];
  // "Always rebase on main before you push" has every word of "Never push to main", and is about something else.
  if (ruling.stands && !ruling.corrects) return repeated >= ENDS && narrowed >= ENDS;
  if (ruling.corrects) return repeated >= NARROWS && (ruling.stands || ruling.permits || !old.forbids);
  return (
    repeated >= ENDS || (repeated > NARROWS && Math.max(narrowed, coverage(permitted(ruling), subject(old))) > NARROWS)
  );
}

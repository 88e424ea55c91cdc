// What the agent's closing words say is done, and what they say is not.
import { isQuestion, LIST_MARKER, proseLines, sentencesOf, withoutMarkup } from '../../text/sentences.ts';
import { after, says } from './cues.ts';

const MOST_STEPS = 5;
const LONGEST_STEP = 300;
const CLAUSE_GAP = /[;；]|,? but |, (?:pero|mas|mais|aber|но|а) |，但是?|が、/;
const TICKED = /^(?:\[x\]|[✓✔✅])/i;
const UNTICKED = /^\[ \] /;

export interface Report {
  /** The steps that the agent says that it will take. */
  next: string[];
  done: string[];
  notDone: string[];
}

export function reportIn(reply: string): Report {
  const lists: string[][] = [];
  const sentences: string[] = [];
  let list: string[] | undefined;
  for (const line of proseLines(reply)) {
    const words = withoutMarkup(line);
    if (!LIST_MARKER.test(line)) {
      const said = sentencesOf(line);
      list = after(said.at(-1) ?? '', 'next') === '' ? [] : undefined;
      if (list) lists.push(list);
      sentences.push(...said.slice(0, list && -1));
    } else if (list && !TICKED.test(words)) {
      if (!/^\s{2}/.test(line) || list.length === 0) list.push(words.replace(UNTICKED, ''));
    } else if (!UNTICKED.test(words)) sentences.push(...sentencesOf(line));
  }
  const statements = sentences.filter((sentence) => !isQuestion(sentence));
  const announced = statements.map((sentence) => [after(sentence, 'next') ?? '']);
  // One entry that is for the user makes the whole list doubtful.
  const next = [...lists, ...announced].filter((steps) => !steps.some((step) => says(step, 'advice'))).flat();
  const clauses = statements.flatMap((sentence) => sentence.split(CLAUSE_GAP));
  const notDone = clauses.filter((clause) => says(clause, 'notDone'));
  return {
    next: next.filter(isStep).slice(0, MOST_STEPS).map(asStep),
    done: clauses.filter((clause) => !notDone.includes(clause) && (TICKED.test(clause) || says(clause, 'done'))),
    notDone: [...notDone, ...lists.flat()],
  };
}

function isStep(text: string): boolean {
  return text !== '' && text.length <= LONGEST_STEP && !isQuestion(text);
}

function asStep(text: string): string {
  return text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/[.:]$/, '');
}

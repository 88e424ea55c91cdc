import type { Channel, EventOf, SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { isQuestion, proseLines, sentencesOf, withoutMarkup } from '../../text/sentences.ts';
import { brief, quoted, withoutBlankLines } from './quoting.ts';

/** A message this short can hardly be understood without the question that it answers. */
const LONGEST_ANSWER = 200;
/** A longer message is mostly pasted: a plan, a review, a log. */
export const LONGEST_TYPED = 1200;
const SCANNED_CHARACTERS = 8000;

const ASSENT =
  /^(?:(?:y|yes|yeah|yep|yup|ok|okay|sure|fine|good|great|perfect|thanks|thank you|please|exactly|lgtm|(?:sounds|looks) good|go (?:ahead|on|for it)|continue|carry on|keep going|proceed|resume|(?:let'?s )?do (?:it|that|this)|好的?|是的?|继续|繼續)[\s,.!。！]*){1,6}$/i;
const ANSWER =
  /^(?:y|yes|yeah|yep|no|nope|ok|okay|sure|both|neither|let'?s|go with|i think|i'?d|the (?:first|second|last))\b/i;
const CHOICE =
  /^(?:(?:I think|go with|let'?s (?:do|go with)) )?(?:[Oo]ption )?([A-D1-9]|[a-d](?=[.)]?$))(?:[.),:]|$| is\b| please\b)/;
const SCHEDULED_RUN = /^Automation ID:|\block[- ]protocol\b.*(?:\n.*){2}/im;
const GREETING = /^(?:hi|hey|hello|yo|good (?:morning|afternoon|evening))\b[\s\w]{0,10}[!.]*$/i;

/** Something that the user said. Its texts are redacted. */
export interface Message {
  channel: Channel;
  words: string;
  /** The words, with what is needed to understand them away from the conversation. */
  text: string;
  /** What the user says in their own voice. */
  sentences: string[];
  /** Says only "yes" or "go on". */
  isAssent: boolean;
  isGreeting: boolean;
  /** Settles something that the agent had asked. */
  isAnswer: boolean;
  source: SourcePointer;
}

/** `reply` is what the agent had just said. */
export function messageOf({ channel, text, about = '', source }: EventOf<'user-words'>, reply?: string): Message {
  const words = withoutPlumbing(safeText(text).trim());
  const isAssent = words.length < LONGEST_ANSWER && ASSENT.test(words);
  const asked = reply && channel === 'prompt' ? questionAnswered(words, reply) : undefined;
  const framings: Partial<Record<Channel, () => string>> = {
    command: () => `${about} ${words}`,
    focus: () => `/compact ${words}`,
    refusal: () => `${words} (refusing ${quoted(about, 90)})`,
    answer: () => `${words} (answering ${quoted(about, 200)})`,
  };
  return {
    channel,
    words,
    text: withoutBlankLines(framings[channel]?.() ?? (asked ? `${words} (${asked})` : words)),
    sentences: sentencesOf(words.slice(0, SCANNED_CHARACTERS)),
    isAssent,
    isGreeting: GREETING.test(words),
    isAnswer: channel === 'answer' || (asked !== undefined && !isAssent),
    source,
  };
}

/** The question that a reply ends on, if it ends on one. */
export function closingQuestion(reply: string): string | undefined {
  const lines = proseLines(reply);
  // The choices may be listed after the question.
  const end = lines.findLastIndex(
    (line) => !/^\s*(?:[-*]\s|\**(?:Option )?[A-D1-9][.):])/.test(line) || isQuestion(line),
  );
  const sentences = sentencesOf(lines.slice(Math.max(0, end - 1), end + 1).join('\n')).slice(-3);
  return sentences.filter(isQuestion).join(' ') || undefined;
}

function questionAnswered(words: string, reply: string): string | undefined {
  if (words.length > LONGEST_ANSWER || isQuestion(words)) return undefined;
  const choice = CHOICE.exec(words)?.[1];
  const marker = choice && new RegExp(`^[\\s*#-]*(?:Option )?\\(?${choice}[.):]`, 'i');
  const option = marker && proseLines(reply).findLast((line) => marker.test(line));
  if (option) return `choosing ${quoted(withoutMarkup(option), 160)}`;
  const question = (choice || ANSWER.test(words) || ASSENT.test(words)) && closingQuestion(reply);
  return question ? `answering ${quoted(question, 160)}` : undefined;
}

/** A scheduled run's prompt is a headline and then the same pages of protocol every time. */
function withoutPlumbing(words: string): string {
  return SCHEDULED_RUN.test(words) ? `${brief(words.split('\n', 1)[0] ?? '', 300)} (a scheduled run)` : words;
}

import type { Channel, EventOf, SourcePointer } from '../../session/events.ts';
import { safeText } from '../../text/redact.ts';
import { isQuestion, sentencesOf } from '../../text/sentences.ts';
import { closingQuestion, optionsIn } from './questions.ts';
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
  /^(?:(?:I think|go with|let'?s (?:do|go with)) )?(?:[Oo]ption )?([A-D1-9]|[a-d](?=[.)]?$))(?:[.),:](?!\d)|$| is\b| please\b)/;
const DECLINES = /^(?:no|nope|neither)\b/i;
const OFFERS_CHOICE = /\b(?:which|what|how|where|should)\b/i;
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
  /** A greeting or a bare slash command: the real request is yet to come. */
  isPreamble: boolean;
  /** The agent's question that it answers. */
  asked?: string;
  /** Settles something that the agent had asked. */
  isAnswer: boolean;
  source: SourcePointer;
}

/** `reply` is what the agent had just said. */
export function messageOf(
  { channel, text, about = '', source }: EventOf<'user-words'>,
  reply?: { text: string },
): Message {
  const words = withoutPlumbing(safeText(text).trim());
  const isAssent = words.length < LONGEST_ANSWER && ASSENT.test(words);
  const { asked, isChoice } = (reply && channel === 'prompt' && answered(words, reply)) || {};
  const context = asked ? ` (${isChoice ? 'choosing' : 'answering'} ${quoted(asked, 200)})` : '';
  const framings: Partial<Record<Channel, () => string>> = {
    command: () => `${about} ${words}`,
    focus: () => `/compact ${words}`,
    refusal: () => `${words} (refusing ${quoted(about, 70)})`,
    answer: () => `${words} (answering ${quoted(about, 200)})`,
  };
  return {
    channel,
    words,
    text: withoutBlankLines(framings[channel]?.() ?? words + context),
    sentences: sentencesOf(words.slice(0, SCANNED_CHARACTERS)),
    isAssent,
    isPreamble: words === '' || GREETING.test(words),
    asked,
    isAnswer:
      channel === 'answer' ||
      (asked !== undefined && !isAssent && (isChoice || DECLINES.test(words) || OFFERS_CHOICE.test(asked))),
    source,
  };
}

/** The question that the words answer, or the option that they pick. */
function answered(words: string, reply: { text: string }): { asked: string; isChoice: boolean } | undefined {
  if (words.length > LONGEST_ANSWER || isQuestion(words)) return undefined;
  const marker = CHOICE.exec(words)?.[1]?.toUpperCase();
  const option = marker && optionsIn(reply.text).get(marker);
  if (option) return { asked: option, isChoice: true };
  const question = (marker || ANSWER.test(words) || ASSENT.test(words)) && closingQuestion(reply.text);
  return question ? { asked: question, isChoice: false } : undefined;
}

/** A scheduled run's prompt is a headline and then the same pages of protocol every time. */
function withoutPlumbing(words: string): string {
  return SCHEDULED_RUN.test(words) ? `${brief(words.split('\n', 1)[0] ?? '', 300)} (a scheduled run)` : words;
}

import type { SourcePointer } from '../../transcript/events.ts';
import type { Conversation } from './conversation.ts';
import { isRule, isTyped, statementsOf } from './message.ts';
import { actionOf, invocationsOf } from './shell.ts';

/** The user may do it themselves without saying so. */
const MESSAGES_UNTIL_FORGOTTEN = 2;
const ASKS = String.raw`(?:^|[,;] |\b(?:and|then|please|let['’]?s|now) )`;
const OBJECT = String.raw`(?=[.!,]|$| (?:it|this|that|these|them|the|your|all|everything|and|to|up)\b)`;
const DECLINED = /\b(?:not|never|no|don['’]?t|without|before|I['’]ll|I will|if|when|can|may)\b/i;

const DUTIES = {
  commit: { asked: new RegExp(`${ASKS}commit${OBJECT}`, 'i'), done: /^git commit|commit/ },
  push: { asked: new RegExp(`${ASKS}push${OBJECT}`, 'i'), done: /^git push|^gh pr create|push_files/ },
  'pull-request': {
    asked: new RegExp(`${ASKS}(?:open|create) (?:a|the) (?:draft )?(?:PR|pull request|merge request)\\b`, 'i'),
    done: /^gh pr create|^glab mr create|create_(?:pull|merge)_request/,
  },
};

export type Duty = keyof typeof DUTIES;

export interface OwedGit {
  duty: Duty;
  sentence: string;
  source: SourcePointer;
  isDone: boolean;
}

/** A commit, a push or a pull request that the user has just asked for, and whether a command has made it. */
export function owedGitOf(conversation: Conversation): OwedGit[] {
  const messages = conversation.own('message').slice(-MESSAGES_UNTIL_FORGOTTEN).filter(isTyped);
  const said = messages.flatMap((message) => statementsOf(message).map(({ text }) => ({ text, message })));
  return (Object.keys(DUTIES) as Duty[]).flatMap((duty) => {
    const { asked, done } = DUTIES[duty];
    const last = said.findLast(({ text }) => asked.test(text.replace(/^(?:don['’]?t|do not) /i, '')));
    if (!last || DECLINED.test(last.text) || isRule(last.text)) return [];
    const { order, source } = last.message;
    const commands = conversation.all('command').filter((run) => run.order > order && run.outcome !== 'failed');
    const calls = conversation.all('service-call').filter((call) => call.order > order && !call.failed);
    const actions = [
      ...commands.flatMap(({ command }) => invocationsOf(command).map(actionOf)),
      ...calls.map(({ name }) => name),
    ];
    const isDone = actions.some((action) => done.test(action));
    // While the agent is still at the request, that is the task.
    const isOpen = conversation.openWork.requests.includes(last.message);
    return isOpen && !isDone ? [] : [{ duty, sentence: last.text, source, isDone }];
  });
}

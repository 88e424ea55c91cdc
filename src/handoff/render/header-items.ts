// The lines at the top: the goal, where it stands, the latest instruction and how it began.
import { win32 } from 'node:path';
import { safeText } from '../../secrets/redact.ts';
import { counted, someOf } from '../../text/wording.ts';
import type { Entry, EntryOf } from '../facts/conversation.ts';
import type { Facts } from '../facts/facts.ts';
import type { Goal } from '../facts/goal.ts';
import { spoken } from '../facts/replies.ts';
import { runOf } from '../facts/runs.ts';
import type { Standing } from '../facts/standing.ts';
import { makeItem } from '../item.ts';
import type { Item, SourcePointer, Topic } from '../model.ts';
import { bothEnds, clipped, commandLine, inlineCode, messageText, quoted, quotedToItsEnd } from './quoting.ts';

type Message = EntryOf<'message'>;

const REQUEST_LENGTH = 500;
const GIST_LENGTH = 130;

/** Notes what an item quotes, as its text is put together. */
class Quotations {
  readonly all: NonNullable<Item['quotations']> = [];

  of({ source }: { source: SourcePointer }, words: string): string {
    this.all.push({ words, source });
    return words;
  }
}

export function headerItems(facts: Facts): Item[] {
  const { goal, latest, standing, inherited } = facts;
  const carried = (topic: Topic): Item | undefined => inherited.header.find((item) => item.topic === topic);
  const items = [
    goal ? goalItem(goal, facts.plan) : carried('goal'),
    standing.latest ? standingItem(standing, standing.latest) : carried('standing'),
    latest ? about('latest', latest, bothEnds(messageText(latest), REQUEST_LENGTH)) : !goal && carried('latest'),
    carried('opening') ?? openingItem(facts, carried('goal')),
  ];
  return items.flatMap((item) => item || []);
}

function about(topic: Topic, message: Message, text: string, quotations?: Quotations): Item {
  return makeItem(topic, text, { key: messageText(message), source: message.source, quotations: quotations?.all });
}

function openingItem({ goal, opening, inherited }: Facts, carriedGoal: Item | undefined): Item | undefined {
  const inTurn = (text: string, turn?: number): string => clipped(text, 200) + (turn ? ` (turn ${turn})` : '');
  const first = carriedGoal && (inherited.log.find(({ log }) => log?.role === 'request') ?? carriedGoal);
  if (first) return goal && makeItem('opening', inTurn(first.text, first.log?.turn));
  const isInGoal = [goal?.request, goal?.background[0], goal?.background.at(-1)].includes(opening);
  return opening && !isInGoal
    ? about('opening', opening, inTurn(messageText(opening), opening.turn.number))
    : undefined;
}

function goalItem({ request, proposal, restated, background }: Goal, plan: Facts['plan']): Item {
  const quotations = new Quotations();
  const inTurn = (message: Message, length: number): string =>
    `${quotations.of(message, quoted(messageText(message), length))} (turn ${message.turn.number})`;
  const [nearest, root] = [background[0], background.length > 1 && background.at(-1)];
  // A message that passes on a plan ends in the agent's own plumbing.
  const holdsPlan = plan?.entry.source.offset === request.source.offset;
  const asked = proposal
    ? `The user answered ${inTurn(request, 60)} to ${quotations.of(proposal, quotedToItsEnd(proposal.text, 240))}.`
    : (holdsPlan ? clipped : bothEnds)(messageText(request), REQUEST_LENGTH);
  const title = plan?.state === 'under-way' && !holdsPlan && plan.title && quoted(plan.title, 120);
  const parts =
    title && plan.entry.order > request.order
      ? [`Carry out the approved plan ${title}. It came of ${inTurn(request, 220)}.`]
      : [
          asked + (nearest && !proposal ? ` (turn ${request.turn.number}).` : ''),
          restated && `The agent took it up with ${quotations.of(restated, quoted(restated.text, 200))}.`,
          title && `This is under the approved plan ${title}.`,
        ];
  const before =
    nearest && `That follows on from ${inTurn(nearest, 220)}${root ? `, and from ${inTurn(root, 220)}` : ''}.`;
  return about('goal', request, [...parts, before].filter(Boolean).join(' '), quotations);
}

function standingItem(standing: Standing, latest: Entry): Item {
  const quotations = new Quotations();
  const { conclusion, isWaiting, next } = standing;
  const { reply } = conclusion ?? {};
  const ending =
    reply &&
    `Turn ${reply.turn.number} ended with ${quotations.of(reply, quotedToItsEnd(spoken(reply), isWaiting ? 500 : 240))}.`;
  const isOver = isWaiting && reply !== undefined;
  const since = isOver
    ? ['The agent is waiting for the user.', next && `It named as next: ${quotations.of(reply, quoted(next, 200))}.`]
    : workUnderWay(standing, quotations);
  return makeItem('standing', [ending, ...since].filter(Boolean).join(' '), {
    key: `${standing.turn} ${latest.turn.entries.lastIndexOf(latest)}`,
    gist: safeText(isOver ? quotedToItsEnd(spoken(reply), GIST_LENGTH) : since.filter(Boolean).join(' ')),
    source: latest.source,
    quotations: quotations.all,
  });
}

function workUnderWay({ turn, since, latest, pendingCall }: Standing, quotations: Quotations): (string | undefined)[] {
  if (since.length === 0 && latest?.type === 'message') return [`The agent has not yet taken up turn ${turn}.`];
  const lastWords = since.findLast((entry) => entry.type === 'reply');
  const split = lastWords ? since.indexOf(lastWords) : since.length;
  const [done, afterwards] = [workIn(since.slice(0, split), quotations), workIn(since.slice(split), quotations)];
  const said = lastWords && quotations.of(lastWords, quotedToItsEnd(spoken(lastWords), 400));
  return [
    `Turn ${turn} is not finished.`,
    done && `So far the agent ${done}.`,
    said && `Its last words were ${said}${afterwards && `, and after them it ${afterwards}`}.`,
    pendingCall?.edit &&
      `Last of all it sent an edit of ${win32.basename(pendingCall.edit.path)}, which may have been made.`,
  ];
}

function workIn(entries: Standing['since'], quotations: Quotations): string {
  const files = new Set(
    entries.flatMap((entry) => (entry.type === 'file-change' ? win32.basename(entry.path) : [])).reverse(),
  );
  const commands = entries.filter((entry) => entry.type === 'command');
  const last = commands.findLast((command) => runOf(command).work.length > 0);
  const line =
    last &&
    quotations.of(last, inlineCode(commandLine(last.command, 80))) +
      (runOf(last).verdict === 'failed' ? ', which failed' : '');
  const count = counted(commands.length, 'command');
  const parts = [
    files.size > 0 && `edited ${someOf([...files], 4)}`,
    commands.length > 0 && `ran ${line && commands.length > 1 ? `${count}, among them ${line}` : (line ?? count)}`,
  ];
  return parts.filter(Boolean).join(' and ');
}

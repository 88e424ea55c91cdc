import { recallToolCalled } from '../../agents/recall-tools.ts';
import { shownPath } from '../../handoff/facts/paths.ts';
import type { EventOf, SessionEvent, TaskStatus } from '../../transcript/events.ts';
import { diffOf } from './diff.ts';
import type { Step } from './turns.ts';

type Content = Omit<Step, 'source' | 'at' | 'text'> & { text?: string };

const CHANGES = { added: 'Created', updated: 'Edited', deleted: 'Deleted' };
const BOXES: Record<TaskStatus, string> = { pending: '[ ]', active: '[>]', done: '[x]', deleted: '[-]' };

/** Nothing for bookkeeping, and for what a subagent did, which has no place in the order of the turns. */
export function stepOf(event: SessionEvent, directory: string): Step | undefined {
  const content = event.isAside ? undefined : contentOf(event, (path) => shownPath(path, directory));
  return content && { ...content, text: content.text ?? '', source: event.source, at: event.at };
}

function contentOf(event: SessionEvent, shown: (path: string) => string): Content | undefined {
  switch (event.type) {
    case 'user-words':
      return { kind: 'user', head: occasionOf(event), text: event.text };
    case 'reply':
      return { kind: 'reply', head: '', text: event.text };
    case 'question':
      return { kind: 'reply', head: 'Question', text: event.text };
    case 'plan':
      return { kind: 'reply', head: event.approved ? 'Approved plan' : 'Plan', text: event.text };
    case 'command': {
      const { command: head, output: text, exitCode } = event;
      return { kind: 'command', head, text, ...(event.outcome === 'failed' && { failed: true, exitCode }) };
    }
    case 'service-call':
      // What a look-up found is in the record already, and may be forgotten there.
      return recallToolCalled(event.name)
        ? { kind: 'note', head: `Looked up ${event.input}` }
        : { kind: 'tool', head: `${event.name} ${event.input}`, text: event.output, failed: event.failed || undefined };
    case 'report':
      return { kind: 'subagent', head: `Subagent ${event.from}`, text: event.text };
    case 'file-read':
      return { kind: 'read', head: `Read ${shown(event.path)}`, text: event.output };
    case 'search':
      return { kind: 'read', head: `Searched for ${event.pattern}`, text: event.output };
    case 'file-change':
      return { kind: 'edit', head: `${CHANGES[event.change]} ${shown(event.path)}`, text: diffOf(event) };
    case 'edit-failed':
      return { kind: 'edit', head: `Did not edit ${shown(event.path)}`, text: event.reason, failed: true };
    case 'task-list': {
      const text = event.tasks.map(({ status, subject }) => `${BOXES[status]} ${subject}`).join('\n');
      return { kind: 'tool', head: 'Tasks', text };
    }
    case 'task': {
      const head = [`Task ${event.key}`, event.status && BOXES[event.status], event.subject].filter(Boolean).join(' ');
      return { kind: 'tool', head, text: event.detail };
    }
    case 'job-start':
      return { kind: 'tool', head: `Started in the background: ${event.description}` };
    case 'job-end':
      return { kind: 'tool', head: `Job ${event.id} ended`, text: event.summary, failed: event.failed || undefined };
    case 'skill':
      return { kind: 'tool', head: `Skill ${event.name}` };
    case 'woken':
      return { kind: 'tool', head: 'A schedule woke the agent', text: event.instructions };
    case 'compaction':
      return { kind: 'compaction', head: 'Compacted', text: event.summary };
    case 'injected':
      return { kind: 'compaction', head: 'Handoff received', text: event.text };
    case 'turn-broken':
      return { kind: 'note', head: event.cause === 'interrupt' ? 'Interrupted' : 'Stopped by an error' };
    case 'rewind':
      return { kind: 'note', head: 'Rewound' };
    case 'clear':
      return { kind: 'note', head: 'Cleared' };
    default:
      return undefined;
  }
}

function occasionOf({ channel, about = '' }: EventOf<'user-words'>): string {
  const occasions: Record<typeof channel, string> = {
    prompt: '',
    'mid-turn': 'meanwhile',
    command: about,
    goal: '/goal',
    focus: '/compact',
    refusal: `refusing ${about}`,
    answer: `asked: ${about}`,
  };
  return occasions[channel];
}

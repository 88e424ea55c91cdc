import type { Binding } from '../keys.ts';

/** Those of `less`, where it has one for the job. */
export const READER_KEYS = {
  down: { keys: ['j', 'down', 'e', 'ctrl+e', 'ctrl+n'], does: 'down a line' },
  up: { keys: ['k', 'up', 'ctrl+y', 'ctrl+p'], does: 'up a line' },
  pageDown: { keys: ['space', 'f', 'pagedown', 'ctrl+f'], does: 'down a page' },
  pageUp: { keys: ['b', 'pageup', 'ctrl+b'], does: 'up a page' },
  halfDown: { keys: ['d', 'ctrl+d'], does: 'down half a page' },
  halfUp: { keys: ['u', 'ctrl+u'], does: 'up half a page' },
  first: { keys: ['g', '<', 'home'], does: 'the start; after a number, that turn' },
  last: { keys: ['G', '>', 'end'], does: 'the end' },
  nextStep: { keys: ['tab', 'J'], does: 'next message or tool call' },
  previousStep: { keys: ['shift+tab', 'K'], does: 'previous message or tool call' },
  nextTurn: { keys: [']', 'right'], does: 'next turn' },
  previousTurn: { keys: ['[', 'left'], does: 'previous turn' },
  fold: { keys: ['enter'], does: 'open or fold the tool call' },
  foldAll: { keys: ['o'], does: 'open or fold all of them' },
  search: { keys: ['/'], does: 'search forward' },
  searchBack: { keys: ['?'], does: 'search backward' },
  next: { keys: ['n'], does: 'next match' },
  previous: { keys: ['N'], does: 'previous match' },
  unhighlight: { keys: ['alt+u'], does: 'end the search, and its highlights' },
  mark: { keys: ['m', 'v'], does: 'mark the turn, and then move to mark a range' },
  add: { keys: ['a'], does: 'add the turn, or those marked, to this conversation' },
  pin: { keys: ['p'], does: 'pin the turn, or those marked, to the handoff' },
  copy: { keys: ['y'], does: 'copy the message or tool call, or the marked turns' },
  help: { keys: ['h', 'H'], does: 'list the keys' },
  unmark: { keys: ['escape'], does: 'take the mark away, or go back' },
  close: { keys: ['q', 'ctrl+c'], does: 'go back' },
} as const satisfies Record<string, Binding>;

export type ReaderCommand = keyof typeof READER_KEYS;

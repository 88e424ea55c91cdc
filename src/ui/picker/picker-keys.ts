import type { Binding } from '../keys.ts';

/** Letters go to the query, so every command here has a key that types nothing. The editor's keys work too. */
export const PICKER_KEYS = {
  accept: { keys: ['enter'], does: 'review the handoff, then add it to this conversation' },
  actions: { keys: ['ctrl+o'], does: 'list all that can be done with the session' },
  read: { keys: ['ctrl+l'], does: 'read the conversation, from the match' },
  tasks: { keys: ['ctrl+t'], does: 'review and add its tasks alone' },
  reference: { keys: ['alt+r'], does: 'review and add it as reference alone' },
  fresh: { keys: ['ctrl+s'], does: 'start afresh from it' },
  other: { keys: ['ctrl+x'], does: 'start the other agent from it' },
  wait: { keys: ['alt+w'], does: 'load and wait: start afresh, but set nothing to work' },
  resume: { keys: ['ctrl+r'], does: 'resume it, in its own directory' },
  send: { keys: ['alt+s'], does: 'send a task to a running session' },
  copy: { keys: ['ctrl+y'], does: 'copy its handoff' },
  mark: { keys: ['tab'], does: 'mark it, to merge several' },
  up: { keys: ['up', 'ctrl+p', 'ctrl+k'], does: 'move up' },
  down: { keys: ['down', 'ctrl+n', 'ctrl+j'], does: 'move down' },
  pageUp: { keys: ['pageup'], does: 'move up a page' },
  pageDown: { keys: ['pagedown'], does: 'move down a page' },
  previewUp: { keys: ['shift+up'], does: 'scroll the preview up' },
  previewDown: { keys: ['shift+down'], does: 'scroll the preview down' },
  cancel: { keys: ['escape', 'ctrl+c'], does: 'go back' },
} as const satisfies Record<string, Binding>;

export type PickerCommand = keyof typeof PICKER_KEYS;

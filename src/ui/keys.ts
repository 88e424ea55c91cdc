import type { Key } from '../terminal/terminal.ts';

export interface Binding {
  keys: readonly string[];
  does: string;
}

/** Every key of ours. The help screens, the footers and the manual are made from these tables. */
export const PANE_KEYS = {
  review: { keys: ['r'], does: 'review the handoff' },
  pin: { keys: ['p'], does: 'pin the item, or type a rule to pin' },
  search: { keys: ['/'], does: 'search all sessions' },
  up: { keys: ['up', 'k'], does: 'move up' },
  down: { keys: ['down', 'j'], does: 'move down' },
  open: { keys: ['enter'], does: 'open the item or archived handoff' },
  dismiss: { keys: ['x'], does: 'drop a waiting handoff, a lesson or the message' },
  undo: { keys: ['u'], does: 'undo the last handoff' },
  export: { keys: ['e'], does: 'export the handoff' },
  pickUp: { keys: ['i'], does: 'pick up an exported one' },
  loss: { keys: ['d'], does: "show what the agent's own summary dropped" },
  read: { keys: ['s'], does: 'read the conversation' },
  statusLine: { keys: ['l'], does: 'status line on or off' },
  wider: { keys: ['<'], does: 'widen the pane' },
  narrower: { keys: ['>'], does: 'narrow the pane' },
  hide: { keys: ['z'], does: 'hide the pane' },
  help: { keys: ['?'], does: 'list the keys' },
  leave: { keys: ['escape', 'ctrl+c'], does: 'back to the agent' },
} as const satisfies Record<string, Binding>;

export const REVIEW_KEYS = {
  accept: { keys: ['enter'], does: 'hand off, and wait' },
  continue: { keys: ['c'], does: 'hand off, and set the agent to work' },
  native: { keys: ['n'], does: "use the agent's own compaction" },
  cancel: { keys: ['escape', 'ctrl+c'], does: 'go back, keeping the edits' },
  up: { keys: ['up', 'k'], does: 'move up' },
  down: { keys: ['down', 'j'], does: 'move down' },
  pageUp: { keys: ['pageup'], does: 'move up a page' },
  pageDown: { keys: ['pagedown'], does: 'move down a page' },
  first: { keys: ['home', 'g'], does: 'first item' },
  last: { keys: ['end', 'G'], does: 'last item' },
  nextSection: { keys: ['tab', 'right'], does: 'next section' },
  previousSection: { keys: ['shift+tab', 'left'], does: 'previous section' },
  add: { keys: ['a'], does: 'add an item' },
  edit: { keys: ['e'], does: 'edit the item' },
  drop: { keys: ['space'], does: 'drop or restore the item' },
  pin: { keys: ['p'], does: 'pin or unpin the item' },
  goal: { keys: ['o'], does: 'edit the goal' },
  standing: { keys: ['O'], does: 'edit where it stands' },
  openTurn: { keys: ['l'], does: 'open or fold the turn' },
  foldTurn: { keys: ['h'], does: 'fold the turn that the item is in' },
  range: { keys: ['V'], does: 'start or end a selection' },
  rangeUp: { keys: ['shift+up'], does: 'select upwards' },
  rangeDown: { keys: ['shift+down'], does: 'select downwards' },
  makeTask: { keys: ['T'], does: 'make the line a task' },
  makeRule: { keys: ['R'], does: 'make the line a pinned rule' },
  moveBack: { keys: ['<'], does: 'move the item to the section before' },
  moveOn: { keys: ['>'], does: 'move the item to the next section' },
  filter: { keys: ['/'], does: 'filter all sections, by words or tags' },
  changes: { keys: ['f'], does: 'show only what has changed, or all' },
  warning: { keys: ['!'], does: 'go to what the next warning is about' },
  moreBudget: { keys: ['+', '='], does: 'raise the budget' },
  lessBudget: { keys: ['-'], does: 'lower the budget' },
  mask: { keys: ['x'], does: 'mask a value, everywhere' },
  undo: { keys: ['u'], does: 'undo' },
  editAll: { keys: ['E'], does: 'edit it all in $VISUAL or $EDITOR' },
  copy: { keys: ['y'], does: 'copy the handoff' },
  text: { keys: ['v'], does: 'view the exact text' },
  source: { keys: ['s'], does: 'read the conversation at the item' },
  tick: { keys: ['m'], does: 'tick a task, to send several' },
  send: { keys: ['t'], does: 'send tasks to another running session' },
  share: { keys: ['S'], does: 'share the item with every agent' },
  receiver: { keys: ['w'], does: 'say who an export is for' },
  brief: { keys: ['d'], does: "ask the agent's model for the brief" },
  help: { keys: ['?'], does: 'list the keys' },
} as const satisfies Record<string, Binding>;

export const EDITOR_KEYS = {
  save: { keys: ['enter'], does: 'save' },
  discard: { keys: ['escape', 'ctrl+c'], does: 'discard' },
  newline: { keys: ['ctrl+j', 'shift+enter', 'alt+enter'], does: 'new line' },
  left: { keys: ['left', 'ctrl+b'], does: 'back a character' },
  right: { keys: ['right', 'ctrl+f'], does: 'on a character' },
  up: { keys: ['up', 'ctrl+p'], does: 'up a row' },
  down: { keys: ['down', 'ctrl+n'], does: 'down a row' },
  wordLeft: { keys: ['ctrl+left', 'alt+left', 'alt+b'], does: 'back a word' },
  wordRight: { keys: ['ctrl+right', 'alt+right', 'alt+f'], does: 'on a word' },
  lineStart: { keys: ['home', 'ctrl+a'], does: 'start of the line' },
  lineEnd: { keys: ['end', 'ctrl+e'], does: 'end of the line' },
  deleteLeft: { keys: ['backspace', 'ctrl+h'], does: 'delete the character before' },
  deleteRight: { keys: ['delete', 'ctrl+d'], does: 'delete the character after' },
  deleteWordLeft: { keys: ['ctrl+w', 'alt+backspace', 'ctrl+backspace'], does: 'delete the word before' },
  deleteWordRight: { keys: ['alt+d', 'ctrl+delete'], does: 'delete the word after' },
  deleteToLineStart: { keys: ['ctrl+u'], does: 'delete to the start of the line' },
  deleteToLineEnd: { keys: ['ctrl+k'], does: 'delete to the end of the line' },
  undo: { keys: ['ctrl+z', 'ctrl+_', 'ctrl+-'], does: 'undo' },
  redo: { keys: ['ctrl+y'], does: 'redo' },
} as const satisfies Record<string, Binding>;

export type PaneCommand = keyof typeof PANE_KEYS;
export type ReviewCommand = keyof typeof REVIEW_KEYS;
export type EditorCommand = keyof typeof EDITOR_KEYS;

export function commandFor<Command extends string>(table: Record<Command, Binding>, key: Key): Command | undefined {
  return (Object.keys(table) as Command[]).find((command) => table[command].keys.includes(key.name));
}

const LABELS: Record<string, string> = {
  escape: 'Esc',
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pageup: 'PgUp',
  pagedown: 'PgDn',
};

/** A key as people write it: `ctrl+\` is `Ctrl+\`. */
export function labelOf(name: string): string {
  if (name.length === 1) return name;
  return name.replace(/[a-z\d]+/g, (word) => LABELS[word] ?? word.charAt(0).toUpperCase() + word.slice(1));
}

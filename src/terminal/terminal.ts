export interface Size {
  columns: number;
  rows: number;
}

/** A cell, counted from zero. */
export interface Point {
  column: number;
  row: number;
}

/** Something of ours to draw. Lines hold text and SGR sequences only. */
export interface Frame {
  lines: readonly string[];
  /** Where the real cursor goes while we have the focus, relative to the frame. Hidden when absent. */
  cursor?: Point;
}

export interface Key {
  /**
   * The same in every keyboard protocol: modifiers in the order `ctrl+alt+shift+`, then a character or one of
   * enter, escape, tab, space, backspace, delete, up, down, left, right, home, end, pageup, pagedown, f1 to f12.
   * A shifted character is named as typed (`E`, `?`), without `shift+`; with Ctrl or Alt a letter stays
   * small (`ctrl+shift+e`).
   */
  name: string;
  /** What the key types, if it types anything. */
  text?: string;
}

/** Input that is ours. `bytes` is what the terminal sent, so that it can still be passed on to the agent. */
export type Input =
  | ({ type: 'key'; bytes: Buffer } & Key)
  | { type: 'paste'; text: string; bytes: Buffer }
  /** `at` is relative to the frame under the pointer. */
  | { type: 'mouse'; action: 'click' | 'wheel-up' | 'wheel-down'; on: 'pane' | 'overlay'; at: Point };

export type Focus = 'agent' | 'host';

export interface TerminalEvents {
  /** Keys and pastes while the host has the focus, and the mouse over our frames. One at a time, in order. */
  input: [input: Input];
  /** The one key that we take, whoever has the focus. */
  hotkey: [];
  /** A key or paste that went to the agent. */
  typed: [input: { submits: boolean }];
  /** A click in the agent's area while the host has the focus. */
  'agent-clicked': [];
  /** The user has marked text in the agent's area with the mouse, and expects it on the clipboard. */
  selected: [text: string];
  /** The agent's own report of what it is doing (OSC 7501), such as `{ state: 'idle', app: 'codex' }`. */
  status: [fields: Record<string, string>];
  /** The title that the agent has given its window. */
  title: [title: string];
  resize: [size: Size];
}

export interface AgentScreen {
  lines: string[];
  cursor: Point;
}

export interface TerminalOptions {
  command: string;
  args: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** A key name, such as `ctrl+\`. */
  hotkey: string;
  /** The pane's width for a terminal of this size; 0 hides it. Asked at start, on resize and by `layOut`. */
  paneColumns: (size: Size) => number;
  /** 1 takes the bottom row from the agent, and gives it to the notice. Asked as `paneColumns` is. */
  statusRows?: (size: Size) => number;
  /** Is given each of the last lines that the program leaves on the screen, and may change it. */
  rewordAtExit?: (line: string) => string;
}

/** The real terminal with an agent running in it, and room for a pane, an overlay and a notice of ours. */
export interface Terminal {
  readonly size: Size;
  readonly agentPid: number;
  /** Resolves when the agent has shown its first screen. */
  readonly agentHasDrawn: Promise<void>;
  /** The agent's exit code (128 + n for signal n), once it has gone and the terminal is restored. */
  readonly exited: Promise<number>;

  on<Name extends keyof TerminalEvents>(name: Name, listener: (...args: TerminalEvents[Name]) => void): void;

  /** Asks `paneColumns` and `statusRows` again. With neither, no overlay and no notice, the agent's bytes pass through unchanged. */
  layOut(): void;
  /** The pane stands at the right edge, at full height, and draws its own border. */
  drawPane(frame: Frame): void;
  /** Covers the whole terminal without resizing the agent. */
  drawOverlay(frame: Frame | undefined): void;
  /** One line in the status row, or without that, over the top row of the agent's area. */
  drawNotice(line: string | undefined): void;
  /** Takes effect from the next key, even within one read. */
  setFocus(focus: Focus): void;

  sendToAgent(bytes: Buffer | string): void;
  /** Sends text as a bracketed paste that the text itself cannot close. */
  pasteToAgent(text: string): void;
  /** What the agent has drawn, whether or not it is on show. Dim text, such as a placeholder, can be left blank. */
  agentScreen(options?: { withoutDim?: boolean }): AgentScreen;

  /** Asks the terminal to put text on the clipboard (OSC 52). */
  copy(text: string): void;
  /** Gives the real terminal, in its ordinary modes, to a program such as an editor, and takes it back afterwards. */
  lend<Result>(borrower: () => Promise<Result>): Promise<Result>;
}

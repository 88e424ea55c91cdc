import {
  Mode,
  popKeyboardFlags,
  pushKeyboardFlags,
  setCursorShape,
  setKeyboardFlags,
  setKeypad,
  setMode,
  setOtherKeys,
} from '../sequences.ts';

/** The modes that outlive a change of screen. */
export interface TerminalModes {
  /** The private modes that are not at their default, oldest first. */
  readonly flipped: ReadonlySet<number>;
  readonly applicationKeypad: boolean;
  /** xterm's modifyOtherKeys level. */
  readonly otherKeys: number;
  readonly cursorShape: number;
}

export const ORDINARY_MODES: TerminalModes = {
  flipped: new Set(),
  applicationKeypad: false,
  otherKeys: 0,
  cursorShape: 0,
};

/** The kitty keyboard flags of one screen: those it began with, then each that was pushed. */
export type KeyboardStack = readonly number[];
export const ORDINARY_KEYBOARD: KeyboardStack = [0];

export const MOUSE_TRACKING: number[] = [Mode.mousePresses, Mode.mouseClicks, Mode.mouseDrags, Mode.mouseMotion];
export const MOUSE_ENCODINGS: number[] = [Mode.mouseUtf8, Mode.mouseSgr, Mode.mouseUrxvt, Mode.mousePixels];
export const ALTERNATE_SCREENS: number[] = [Mode.oldAlternateScreen, Mode.clearedAlternateScreen, Mode.alternateScreen];
/** Modes that come and go with every frame, or move the cursor. They are set along with the drawing that needs them. */
export const DRAWING_MODES: number[] = [
  ...[Mode.wideScreen, Mode.origin, Mode.autowrap, Mode.cursorVisible, Mode.savedCursor, Mode.synchronizedOutput],
  ...ALTERNATE_SCREENS,
];
const KEPT_FROM_TERMINAL = new Set([
  ...[Mode.reverseWrap, Mode.sideMargins, Mode.bracketedPaste],
  ...DRAWING_MODES,
  ...MOUSE_TRACKING,
  ...MOUSE_ENCODINGS,
]);
const ON_BY_DEFAULT: number[] = [Mode.autowrap, Mode.autorepeat, Mode.cursorVisible, Mode.wheelAsArrows];

export const isOnByDefault = (mode: number): boolean => ON_BY_DEFAULT.includes(mode);

/** Whether, while we compose the screen, the agent's setting of this mode stays with us. */
export const isKeptFromTerminal = (mode: number): boolean => KEPT_FROM_TERMINAL.has(mode);

/** The real terminal's modes while we compose: the agent's, but with the mouse and pastes always reported to us. */
export function composedModes(agent: TerminalModes): TerminalModes {
  const shared = [...agent.flipped].filter((mode) => !isKeptFromTerminal(mode));
  const tracking = agent.flipped.has(Mode.mouseMotion) ? Mode.mouseMotion : Mode.mouseDrags;
  return { ...agent, flipped: new Set([...shared, Mode.bracketedPaste, tracking, Mode.mouseSgr]) };
}

export function changeModes(from: TerminalModes, to: TerminalModes): string {
  // In most terminals, turning off any mouse mode turns off its whole family. So a family changes as one.
  const restarted = [MOUSE_TRACKING, MOUSE_ENCODINGS]
    .filter((family) => family.some((mode) => from.flipped.has(mode) !== to.flipped.has(mode)))
    .flat();
  const missingFrom = (other: TerminalModes) => (mode: number) => !other.flipped.has(mode) || restarted.includes(mode);
  return [
    ...[...from.flipped].filter(missingFrom(to)).map((mode) => setMode(mode, isOnByDefault(mode))),
    ...[...to.flipped].filter(missingFrom(from)).map((mode) => setMode(mode, !isOnByDefault(mode))),
    from.applicationKeypad === to.applicationKeypad ? '' : setKeypad(to.applicationKeypad),
    from.otherKeys === to.otherKeys ? '' : setOtherKeys(to.otherKeys),
    from.cursorShape === to.cursorShape ? '' : setCursorShape(to.cursorShape),
  ].join('');
}

export function buildKeyboard([first = 0, ...pushed]: KeyboardStack): string {
  return (first === 0 ? '' : setKeyboardFlags(first)) + pushed.map(pushKeyboardFlags).join('');
}

export function unwindKeyboard([first = 0, ...pushed]: KeyboardStack): string {
  return (pushed.length === 0 ? '' : popKeyboardFlags(pushed.length)) + (first === 0 ? '' : setKeyboardFlags(0));
}

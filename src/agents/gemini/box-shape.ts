import type { BoxShape } from '../link/prompt-box.ts';

/** The box has blank rows round it, or half blocks, or rules, as the terminal's colours allow. */
const isEdge = (line: string): boolean => /^[─▀]|^\s*$/.test(line);

export const geminiBox: BoxShape = {
  agentName: 'Gemini CLI',

  locate(lines) {
    // Earlier prompts carry the same sign. One of those is found while a dialog is open, and reads as a draft.
    const top = lines.findLastIndex((line) => /^ [>*!](?: |$)/.test(line));
    const end = lines.findIndex((line, row) => row > top && isEdge(line));
    // In shell mode, whatever is typed would be run.
    return top < 0 || end < 0 || lines[top]?.startsWith(' !') ? undefined : { top, end };
  },

  sign: /^ [>*]/,
  placeholder: /^(?:Typeyourmessageor@|Press'Esc'forNORMALmode)/,
  // For 40 ms after a paste, Gemini takes Enter for a line break.
  pasteSettlesMs: 100,
};

import { type BoxShape, isRule } from '../link/prompt-box.ts';

const CTRL_S = '\x13';

export const claudeBox: BoxShape = {
  agentName: 'Claude Code',
  locate(lines) {
    const end = lines.findLastIndex(isRule);
    const top = lines.findLastIndex((line, row) => row < end && isRule(line)) + 1;
    return top > 0 && /^[❯>!]/.test(lines[top] ?? '') ? { top, end } : undefined;
  },
  // There is one slot, and a second draft would overwrite the first.
  stash: { key: CTRL_S, isTaken: (lines) => lines.some((line) => /(draft|›) stashed/i.test(line)) },
};

import type { HookDialect } from '../hooks/hook-event.ts';
import { formatAnswer, parsePayload } from '../hooks/hook-json.ts';
import { type HookSpec, hookTable, launchHookCommand } from '../hooks/hook-protocol.ts';
import { isOlder } from '../version.ts';
import { isReviewModel } from './review-model.ts';

/**
 * Before this, SessionStart waits for the next turn after a compaction, so only a tool call can deliver in mid-turn,
 * and what a hook says is cut at 10,000 bytes whatever it asks for.
 */
const CURRENT_FROM = '0.145.0';
const CAPPED = 'capped';
const CAPPED_BYTES = 10_000;
const CAPPED_COPIES = 9;

export function variantOf(version: string | undefined): string | undefined {
  return isOlder(version, CURRENT_FROM) ? CAPPED : undefined;
}

export function codexDialect(variant?: string): HookDialect {
  const isCapped = variant === CAPPED;
  return {
    allowance: isCapped ? CAPPED_BYTES : Number.POSITIVE_INFINITY,
    sizeOf: (text) => Buffer.byteLength(text),
    // A character may take three bytes, and parts lose room to their labels.
    capacity: isCapped ? 25_000 : Number.POSITIVE_INFINITY,
    summaryComesFirst: true,
    parse(input) {
      const event = parsePayload(input);
      return isReviewModel(event?.model ?? '') ? undefined : event;
    },
    format: (event, answer) =>
      event.name === 'compacting' && answer.do === 'refuse'
        ? { continue: false, stopReason: answer.reason }
        : formatAnswer(event, answer),
    prolongsTurns: true,
    compactionAskedBy: (prompt) => /^\/compact\s+(\S.*)/s.exec(prompt.trim())?.[1],
  };
}

// Codex asks for trust again when any part of a hook changes, and knows each by its place. Add; never alter.
const fields = { timeout: 60 };
const uncut = { ...fields, additionalContextLimit: 0 };

function commonHooks(version: string | undefined): HookSpec[] {
  const variant = variantOf(version);
  const copies = variant ? CAPPED_COPIES : 1;
  return [
    { event: 'SessionStart', variant, copies, fields: uncut },
    { event: 'PostCompact', fields },
    ...(variant ? [{ event: 'PreToolUse', variant, copies, onlyWhenDue: true, fields }] : []),
  ];
}

export function installedHooks(version: string | undefined): HookSpec[] {
  return [
    ...commonHooks(version),
    { event: 'PreCompact', fields },
    { event: 'UserPromptSubmit', variant: variantOf(version), onlyWhenDue: true, fields: uncut },
    { event: 'SessionEnd', fields: { timeout: 3 } },
  ];
}

function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, field]) => `${key}=${inlineToml(field)}`)
    .join(',')}}`;
}

/** The arguments that load our hooks for one launch. */
export function launchHookArguments(version: string | undefined): string[] {
  const specs: HookSpec[] = [
    ...commonHooks(version),
    // An automatic compaction may wait here for a review.
    { event: 'PreCompact', fields: { timeout: 600 } },
    { event: 'UserPromptSubmit', fields: uncut },
    { event: 'Stop', fields },
    // Where each hook is capped, one alone cannot carry a handoff that goes with a prompt.
    ...(variantOf(version)
      ? [{ event: 'UserPromptSubmit', copies: CAPPED_COPIES - 1, onlyWhenDue: true, fields }]
      : []),
  ];
  // Codex runs a hook in the user's own shell, which may be one that does not speak POSIX.
  const table = hookTable(specs, (spec) => `sh -c '${launchHookCommand(spec)}'`);
  return Object.entries(table).flatMap(([event, groups]) => ['-c', `hooks.${event}=${inlineToml(groups)}`]);
}

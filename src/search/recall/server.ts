// The MCP server. Every launch starts one, so it loads nothing of search until it is called.
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { RECALL_SERVER, type RecallRoute, SERVED_TOOLS } from '../../agents/recall-tools.ts';
import { messageOf } from '../../platform/failure.ts';
import type { Settings } from '../../settings/definitions.ts';
import { plainText } from '../../text/plain-text.ts';
import { shorten } from '../../text/shorten.ts';
import type { LookUps } from './look-ups.ts';

/** Every request of the agent's pays for these. */
const DESCRIPTIONS = {
  recall:
    'Search the record of this conversation, back through every compaction, then other sessions of this project: messages, commands and their output. Use it for what a summary or handoff left out, before asking or rerunning. Give a few distinctive words or a "phrase". Returns passages with turn numbers.',
  readTurns:
    'Read whole turns, numbered as in a handoff or by recall: from, to; session for another one; find starts at a text; offset continues.',
};
const annotations = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };
const LONGEST_ERROR = 1000;

export interface ServerOptions {
  settings: Settings;
  callerOf: RecallRoute['callerOf'];
}

/** Resolves when the client has hung up, and has been answered. */
export async function serveRecall({ settings, callerOf }: ServerOptions): Promise<void> {
  const server = new McpServer({ name: RECALL_SERVER, version: manifest.version });
  let loaded: Promise<LookUps> | undefined;
  let answered: Promise<unknown> = Promise.resolve();

  function answer(
    meta: object | undefined,
    ask: (lookUps: LookUps, caller: string[]) => Promise<string>,
  ): Promise<CallToolResult> {
    loaded ??= import('./look-ups.ts').then(({ LookUps }) => new LookUps(settings));
    const result = Promise.all([loaded, callerOf({ ...meta }), answered])
      .then(([lookUps, caller]) => ask(lookUps, caller))
      .then(
        (text): CallToolResult => ({ content: [{ type: 'text', text: plainText(text) }] }),
        (error: unknown): CallToolResult => ({
          content: [{ type: 'text', text: shorten(plainText(messageOf(error)), LONGEST_ERROR) }],
          isError: true,
        }),
      );
    answered = result;
    return result;
  }

  if (settings.recall === 'on') {
    const number = z.number().min(0).multipleOf(1);
    const text = z.string().optional();
    const turns = { from: number, to: number.optional(), session: text, find: text, offset: number.optional() };
    server.registerTool(
      SERVED_TOOLS.recall,
      { description: DESCRIPTIONS.recall, inputSchema: { query: z.string() }, annotations },
      ({ query }, { _meta }) => answer(_meta, (lookUps, caller) => lookUps.recall(caller, query)),
    );
    server.registerTool(
      SERVED_TOOLS.readTurns,
      { description: DESCRIPTIONS.readTurns, inputSchema: turns, annotations },
      (asked, { _meta }) => answer(_meta, (lookUps, caller) => lookUps.readTurns(caller, asked)),
    );
  }

  const hungUp = once(process.stdin, 'end');
  await server.connect(new StdioServerTransport());
  await hungUp;
  // The last request may have come with the end, and its answer is sent a moment after it is made.
  await nextTurn();
  await answered;
  await nextTurn();
  await (await loaded)?.close();
}

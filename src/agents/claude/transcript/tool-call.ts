import type { JsonObject } from '../../../platform/json.ts';
import type { RecordEvent } from '../../../transcript/jsonl/jsonl-format.ts';

export interface ToolCall {
  name: string;
  input: JsonObject;
  offset: number;
  /** Where the agent's shell was. */
  directory: string;
  at?: number;
}

export interface ToolResult {
  /** The call's id. */
  id: string;
  /** What the model was told. */
  text: string;
  /** The same as data, where Claude Code recorded it. */
  details: JsonObject;
  failed: boolean;
  /** The call was let through, so whatever the text claims, the tool wrote it. */
  wasAllowed: boolean;
}

export type ResultReader = (call: ToolCall, result: ToolResult) => RecordEvent[];

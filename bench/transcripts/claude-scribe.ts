import { Scribe, type Todo } from './scribe.ts';

interface Result {
  text?: string;
  details?: unknown;
  failed?: boolean;
}

const USAGE = {
  input_tokens: 4,
  cache_creation_input_tokens: 996,
  cache_read_input_tokens: 41_000,
  output_tokens: 310,
};

export class ClaudeScribe extends Scribe {
  /** The record that the next one follows. Setting it back is a rewind. */
  parent: string | null = null;

  prompt(text: string): this {
    return this.user(text);
  }

  say(text: string): this {
    return this.assistant({ type: 'text', text }, 'tool_use');
  }

  conclude(text: string): this {
    return this.assistant({ type: 'text', text }, 'end_turn');
  }

  think(text: string): this {
    return this.assistant({ type: 'thinking', thinking: text, signature: 'c2lnbmF0dXJl'.repeat(40) }, 'tool_use');
  }

  run(command: string, { exitCode = 0, output = '' } = {}): this {
    const text = exitCode === 0 ? output : `Exit code ${exitCode}\n${output}`;
    const details = exitCode === 0 ? { stdout: output, stderr: '', interrupted: false } : `Error: ${text}`;
    return this.tool('Bash', { command }, { text, details, failed: exitCode !== 0 });
  }

  read(path: string, content: string): this {
    const filePath = `${this.directory}/${path}`;
    return this.tool(
      'Read',
      { file_path: filePath },
      { text: content, details: { type: 'text', file: { filePath, content } } },
    );
  }

  edit(path: string, code: string, original = ''): this {
    const filePath = `${this.directory}/${path}`;
    const input = { file_path: filePath, old_string: original.slice(0, code.length / 2), new_string: code };
    return this.tool('Edit', input, {
      text: 'Edited.',
      details: { filePath, newString: code, originalFile: original },
    });
  }

  todos(todos: Todo[]): this {
    return this.tool('TodoWrite', { todos: todos.map(({ text, status }) => ({ content: text, status })) });
  }

  inject(text: string): this {
    return this.attach({ type: 'hook_additional_context', content: [text], hookName: 'SessionStart' });
  }

  interrupt(): this {
    return this.user([{ type: 'text', text: '[Request interrupted by user]' }]);
  }

  compact(summary: string): this {
    return this.chain({ type: 'system', subtype: 'compact_boundary' }).user(summary, { isCompactSummary: true });
  }

  bookkeep(text: string): this {
    return this.chain({ type: 'progress', data: { type: 'bash_progress', output: text, elapsedTimeSeconds: 2 } });
  }

  user(content: unknown, fields: object = {}): this {
    return this.chain({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  assistant(block: object, stopReason: string | null): this {
    const message = { model: 'model-1', id: this.nextId(), type: 'message', role: 'assistant', content: [block] };
    return this.chain({ message: { ...message, stop_reason: stopReason, usage: USAGE }, type: 'assistant' });
  }

  attach(attachment: object): this {
    return this.chain({ attachment, type: 'attachment' });
  }

  tool(name: string, input: object, result: Result = {}): this {
    return this.answer(this.call(name, input), result);
  }

  /** Returns the call's id. */
  call(name: string, input: object): string {
    const id = `toolu_${this.nextId()}`;
    this.assistant({ type: 'tool_use', id, name, input }, 'tool_use');
    return id;
  }

  answer(callId: string, { text = 'OK', details = {}, failed = false }: Result = {}): this {
    return this.user([{ tool_use_id: callId, type: 'tool_result', content: text, is_error: failed }], {
      toolUseResult: details,
    });
  }

  chain(fields: object): this {
    const { parent: parentUuid, directory: cwd, sessionId } = this;
    const uuid = this.nextId();
    this.parent = uuid;
    const place = { userType: 'external', cwd, sessionId, version: '2.1.0', gitBranch: 'main' };
    return this.write({ parentUuid, isSidechain: false, ...place, ...fields, uuid, timestamp: this.now() });
  }
}

import { Scribe, type SessionIdentity, type Todo } from './scribe.ts';

export class CodexScribe extends Scribe {
  #processes = 1000;

  /** `meta` overrides fields of the opening `session_meta`. */
  constructor(identity: SessionIdentity, meta: object = {}) {
    super(identity);
    this.record('session_meta', {
      id: this.sessionId,
      cwd: this.directory,
      source: 'cli',
      history_mode: 'paginated',
      ...meta,
    });
  }

  prompt(text: string): this {
    this.event({ type: 'task_started', model_context_window: 258_400 });
    this.record('turn_context', { cwd: this.directory, model: 'model-1' });
    return this.message('user', text).completed({ type: 'UserMessage', content: [{ type: 'text', text }] });
  }

  say(text: string, phase = 'commentary'): this {
    this.completed({ type: 'AgentMessage', content: [{ type: 'Text', text }], phase });
    return this.message('assistant', text, { phase });
  }

  conclude(text: string): this {
    return this.say(text, 'final_answer').#count().event({ type: 'task_complete', last_agent_message: text });
  }

  think(text: string): this {
    return this.item({ type: 'reasoning', summary: [], encrypted_content: Buffer.from(text).toString('base64') });
  }

  run(command: string, { exitCode = 0, output = '' } = {}): this {
    const id = this.call('exec_command', { cmd: command });
    this.completed({
      type: 'CommandExecution',
      id,
      process_id: String(++this.#processes),
      command: ['/bin/bash', '-lc', command],
      cwd: `file://${this.directory}`,
      status: exitCode === 0 ? 'completed' : 'failed',
      aggregated_output: output,
      exit_code: exitCode,
      duration: { secs: 0, nanos: 1 },
    });
    return this.answer(id, `Wall time: 0.1 seconds\nProcess exited with code ${exitCode}\nOutput:\n${output}`).#count();
  }

  read(path: string, content: string): this {
    return this.run(`sed -n '1,240p' ${path}`, { output: content });
  }

  edit(path: string, code: string): this {
    const diff = `@@\n${code.replace(/^/gm, '+')}`;
    const id = this.call('apply_patch', `*** Begin Patch\n*** Update File: ${path}\n${diff}\n*** End Patch`);
    const changes = { [`${this.directory}/${path}`]: { type: 'update', unified_diff: diff, move_path: null } };
    this.completed({ type: 'FileChange', id, changes, status: 'completed' });
    return this.answer(id, `Exit code: 0\nOutput:\nSuccess. Updated the following files:\nM ${path}\n`).#count();
  }

  todos(todos: Todo[]): this {
    return this.tool(
      'update_plan',
      { plan: todos.map(({ text, status }) => ({ step: text, status })) },
      'Plan updated',
    );
  }

  inject(text: string): this {
    return this.message('developer', text);
  }

  interrupt(): this {
    return this.event({ type: 'turn_aborted', reason: 'interrupted' });
  }

  compact(summary: string): this {
    return this.record('compacted', { message: summary, replacement_history: [] });
  }

  bookkeep(text: string): this {
    return this.record('world_state', { full: false, state: { note: text } });
  }

  tool(name: string, input: object | string, output: unknown): this {
    return this.answer(this.call(name, input), output);
  }

  /** Returns the call's id. A tool whose input is plain text is a custom one. */
  call(name: string, input: object | string): string {
    const id = `call_${this.nextId()}`;
    if (typeof input === 'string') this.item({ type: 'custom_tool_call', call_id: id, name, input });
    else this.item({ type: 'function_call', name, arguments: JSON.stringify(input), call_id: id });
    return id;
  }

  answer(callId: string, output: unknown): this {
    return this.item({ type: 'function_call_output', call_id: callId, output });
  }

  message(role: string, text: string, fields: object = {}): this {
    const type = role === 'assistant' ? 'output_text' : 'input_text';
    return this.item({ type: 'message', role, content: [{ type, text }], ...fields });
  }

  completed(item: object): this {
    return this.event({ type: 'item_completed', thread_id: this.sessionId, item });
  }

  item(payload: object): this {
    return this.record('response_item', payload);
  }

  event(payload: object): this {
    return this.record('event_msg', payload);
  }

  record(type: string, payload: object): this {
    return this.write({ timestamp: this.now(), type, payload });
  }

  #count(): this {
    const usage = { input_tokens: 41_690, cached_input_tokens: 41_000, output_tokens: 310, total_tokens: 42_000 };
    const info = { total_token_usage: usage, last_token_usage: usage, model_context_window: 258_400 };
    return this.event({ type: 'token_count', info, rate_limits: null });
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { askSocket } from '../../../platform/ask-socket.ts';
import type { Answer } from '../../agent-event.ts';
import type { Calls, Happening } from '../protocol.ts';
import type { Conversation } from './conversation.ts';

/** The wrapper loads while pi starts. If it never does, pi is kept waiting for this long in all. */
const GREETING_MS = 10_000;
const ALLOW: Answer = { do: 'allow' };

/** The extension's end of the socket. */
export class Wrapper {
  readonly #socket: string;
  readonly #conversation: Conversation;
  readonly #greeting: Promise<unknown>;
  #hasAnswered = false;

  constructor(socket: string, conversation: Conversation, beginning: Happening) {
    this.#socket = socket;
    this.#conversation = conversation;
    const answered = this.#put(beginning).then(() => {
      this.#hasAnswered = true;
    });
    this.#greeting = Promise.race([answered, sleep(GREETING_MS, undefined, { ref: false })]);
  }

  call<Path extends keyof Calls>(
    path: Path,
    request: Calls[Path]['request'],
    signal?: AbortSignal,
  ): Promise<Calls[Path]['reply']> {
    return askSocket(this.#socket, path, { ...request, pid: process.pid }, signal);
  }

  /** Whatever fails, the answer lets pi carry on as without us. */
  async ask(happening: Happening, signal?: AbortSignal): Promise<Answer> {
    await this.#greeting;
    return this.#hasAnswered ? this.#put(happening, signal) : ALLOW;
  }

  /** For a handler whose result pi would act on. */
  async tell(happening: Happening): Promise<void> {
    await this.ask(happening);
  }

  async #put(happening: Happening, signal?: AbortSignal): Promise<Answer> {
    try {
      const answer = await this.call('/pi/event', { ...this.#conversation.standing(), happening }, signal);
      if (answer.do === 'add') this.#conversation.add(answer.text);
      return answer;
    } catch {
      return ALLOW;
    }
  }
}

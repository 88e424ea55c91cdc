import { randomUUID } from 'node:crypto';
import type { CommandContext, Pi } from './pi.ts';
import type { Wrapper } from './wrapper.ts';

const DESCRIPTIONS = {
  handoff: "Review this session's handoff, and export it to take the work elsewhere",
  pickup: 'Continue from an exported handoff',
};

/** Our slash commands. pi lets only a command move to another branch, so they are also the way to that. */
export class Commands {
  readonly #pi: Pi;
  readonly #carrier: string;
  /** By the argument that stands for each. */
  readonly #waiting = new Map<string, (context: CommandContext) => Promise<void>>();

  constructor(pi: Pi, wrapper: Wrapper) {
    this.#pi = pi;
    this.#carrier = this.#register('handoff', wrapper);
    this.#register('pickup', wrapper);
  }

  asCommand(work: (context: CommandContext) => Promise<void>): Promise<void> {
    const key = randomUUID();
    return new Promise((resolve, reject) => {
      this.#waiting.set(key, (context) => work(context).then(resolve, reject));
      this.#pi.sendUserMessage(`/${this.#carrier} ${key}`, { expandPromptTemplates: true });
    });
  }

  /** Returns its name. One of the user's own keeps theirs. */
  #register(command: keyof typeof DESCRIPTIONS, wrapper: Wrapper): string {
    const name = this.#pi.getCommands().some(({ name }) => name === command) ? `handoff-tui:${command}` : command;
    this.#pi.registerCommand(name, {
      description: DESCRIPTIONS[command],
      handler: async (args, context) => {
        const work = this.#waiting.get(args);
        this.#waiting.delete(args);
        if (work) await work(context);
        else context.ui.notify((await wrapper.call('/pi/command', { command, args })).text, 'info');
      },
    });
    return name;
  }
}

import { messageOf } from '../../../platform/failure.ts';
import { type Messages, message } from '../../../ui/messages.ts';
import type { Program } from './program.ts';

const EVERY_MS = 2000;

/** Cleaners of temporary files and caches remove the socket and the plugin from under a session that runs for days. */
export function keepReachable({ socket, restore, name }: Program, messages: Messages): void {
  let reported: string | undefined;
  setInterval(() => {
    try {
      socket.restore();
      restore?.();
      reported = undefined;
    } catch (error) {
      const text = `Our socket or plugin is gone, so /compact is left to ${name}: ${messageOf(error)}`;
      if (text !== reported) messages.say(message('warning', text));
      reported = text;
    }
  }, EVERY_MS).unref();
}

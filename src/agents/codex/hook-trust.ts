import { execa } from 'execa';
import * as v from 'valibot';

const TIMEOUT_MS = 15_000;

const Hook = v.object({ command: v.nullish(v.string(), ''), trustStatus: v.string() });
const Answer = v.pipe(v.string(), v.parseJson(), v.object({ id: v.number(), result: v.optional(v.unknown()) }));
const Listing = v.object({ data: v.array(v.object({ hooks: v.array(Hook) })) });

export type ListedHook = v.InferOutput<typeof Hook>;

/** Asks Codex itself which hooks it would load with these arguments, and which it trusts. Nothing if it cannot say. */
export async function listHooks(executable: string, args: readonly string[]): Promise<ListedHook[] | undefined> {
  const server = execa(executable, [...args, 'app-server'], { reject: false, timeout: TIMEOUT_MS, stderr: 'ignore' });
  const send = (call: object): unknown => server.stdin.write(`${JSON.stringify(call)}\n`);
  let hooks: ListedHook[] | undefined;
  send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'handoff-tui', version: '1' } } });
  for await (const line of server) {
    const answer = v.safeParse(Answer, line);
    if (!answer.success) continue;
    if (answer.output.id === 1) {
      send({ method: 'initialized' });
      send({ id: 2, method: 'hooks/list', params: { cwds: [process.cwd()] } });
    } else {
      const listing = v.safeParse(Listing, answer.output.result);
      hooks = listing.success ? listing.output.data.flatMap((place) => place.hooks) : undefined;
      server.stdin.end();
    }
  }
  return hooks;
}

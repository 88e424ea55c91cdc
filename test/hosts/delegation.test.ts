// The other wrapper is a real socket that answers as release 87efab9 does.
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { callBack, offerTasks, receiptFor } from '../../src/lifecycle/delegation.ts';
import { enterInLedger } from '../../src/lifecycle/ledger.ts';
import { asDelegated, asReturned, sentTasks, stageOf } from '../../src/lifecycle/sent-tasks.ts';
import { HostSocket } from '../../src/platform/socket.ts';
import { read, session } from '../transcript/fixtures.ts';

const RELEASED_TASKS = v.object({ id: v.string(), text: v.string(), source: v.string(), from: v.string() });

async function sendToReleased() {
  const socket = new HostSocket();
  const taken = [];
  socket.serve('/tasks', async ({ body }) => ({ count: taken.push(v.parse(RELEASED_TASKS, body)) }));
  socket.serve('/tasks-receipt', async () => ({ arrived: false }));
  socket.open();
  const scribe = session()
    .prompt('Add discount codes. Never use floats for money. Always write tests first.')
    .todos(['Reject expired codes', 'Document the codes'].map((text) => ({ text, status: 'pending' })))
    .conclude('Paused.');
  const { handoff } = await read(scribe);
  const items = handoff.items.map((item) => ({ ...item, dropped: item.text === 'Always write tests first.' }));
  const tasks = items.filter(({ text }) => text === 'Reject expired codes');
  const to = { agentName: 'Codex', project: '/nowhere/shop', socket: socket.path };
  await offerTasks('Claude Code in shop', { handoff: { ...handoff, items }, tasks, to });
  return { tasks, text: taken[0].text, sent: sentTasks.read(taken[0].id) };
}

it('sends a task with its goal and the rules that stand, and nothing else', async () => {
  const { text } = await sendToReleased();
  expect(text).toMatch(/> Goal: .*Add discount codes/);
  expect(text.slice(text.indexOf('## A.'))).toMatch(/\[ \] Reject expired codes\n[^#]*## B\.[^#]*Never use floats/);
  expect(text.slice(text.indexOf('## A.'))).not.toMatch(/Document the codes|tests first|Paused/);
});

it('says that a released wrapper gives nothing back, and keeps the task as sent', async () => {
  const { sent } = await sendToReleased();
  await expect(callBack(sent)).rejects.toThrow('Codex in shop takes no call back');
  expect(sentTasks.read(sent.id)).toEqual(sent);
});

it('follows the ledger, whatever a receiver that answers only once says later', async () => {
  const { sent } = await sendToReleased();
  const delivery = { id: sent.id, source: sent.source, purpose: 'addition', text: '' };
  enterInLedger({ do: 'save', delivery });
  expect([stageOf(sent), await receiptFor(sent)]).toEqual(['waiting', { arrived: false }]);
  enterInLedger({ do: 'claim', delivery });
  await expect(callBack(sent)).rejects.toThrow('Too late');
  enterInLedger({ do: 'confirm', id: sent.id });
  expect([stageOf(sent), await receiptFor(sent)]).toEqual(['delivered', { arrived: true }]);
});

it('takes back both marks of a sending', async () => {
  const { sent, tasks } = await sendToReleased();
  const marks = asDelegated(tasks, sent.receiver);
  expect(asReturned(sent, marks)).toEqual([
    { ...marks[0], dropped: false, delegatedTo: undefined },
    { ...marks[1], dropped: true },
  ]);
});

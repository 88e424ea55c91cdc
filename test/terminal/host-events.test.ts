import { expect, test } from 'vitest';
import { hostEvents } from '../../src/terminal/host-events.ts';

test('a host that loads late still hears the latest status and a hotkey, once', async () => {
  const { events, on } = hostEvents();
  events.emit('status', { state: 'working' });
  events.emit('status', { state: 'idle' });
  events.emit('hotkey');
  const heard = [];
  on('status', ({ state }) => heard.push(state));
  on('hotkey', () => heard.push('hotkey'));
  await Promise.resolve();
  on('hotkey', () => heard.push('second listener'));
  await Promise.resolve();
  expect(heard).toEqual(['idle', 'hotkey']);
});

test("a listener's fault becomes a rejection, and does not reach the code that was reading the keys", async () => {
  const { events, on } = hostEvents();
  on('agent-clicked', () => {
    throw new Error('A fault');
  });
  const [shielded] = events.listeners('agent-clicked');
  await expect(shielded()).rejects.toThrow('A fault');
});

#!/usr/bin/env node
// The installed command. It is CommonJS, so that `memory session-start` need not wait for Node's module loader.

const SESSION_START: string = './session-start.cjs';
const MAIN: string = './cli.js';

const [command, action, ...args] = process.argv.slice(2);
const quick: typeof import('./memory-session-start.ts') | undefined =
  command === 'memory' && action === 'session-start' ? require(SESSION_START) : undefined;
if (!quick?.sessionStartPlainly(args)) void import(MAIN);

import { type CommandLine, setOf } from '../argument-kinds.ts';

export const COMMAND_LINE: CommandLine = {
  // With `attach`, the conversation runs in a server that has none of our plugins.
  subcommands: setOf(`
    acp agent attach auth completion console db debug export generate github import mcp models plug plugin pr providers
    run serve session stats uninstall upgrade web`),
  notInteractive: /^(-[hv]|--(help|version))$/,
  connection: setOf(''),
  needsValue: setOf(`
    --agent --cors --hostname --log-level --mdns-domain -m --model --port --prompt --replay-limit -s --session`),
};

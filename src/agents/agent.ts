import type { JsonObject } from '../platform/json.ts';
import type { HostSocket } from '../platform/socket.ts';
import type { Settings } from '../settings/definitions.ts';
import type { Terminal } from '../terminal/terminal.ts';
import type { SessionSource } from '../transcript/session-source.ts';
import type { HookDialect } from './hooks/hook-event.ts';
import type { HookSpec } from './hooks/hook-protocol.ts';
import type { AgentLink, SessionModel } from './link/agent-link.ts';
import type { MockModel } from './mock-model.ts';
import type { RecallRoute, ServerCommand } from './recall-tools.ts';

/** The terminal as a link may use it. */
export interface AgentKeyboard
  extends Pick<Terminal, 'agentPid' | 'agentScreen' | 'sendToAgent' | 'pasteToAgent' | 'on'> {
  /** Keeps back what the user types until `work` is done, so that it cannot mix with ours. */
  withInputHeld<Result>(work: () => Promise<Result>): Promise<Result>;
}

export interface Launch {
  executable: string;
  /** The user's own. */
  args: readonly string[];
  settings: Settings;
  socket: HostSocket;
  /** Those by which its hooks reach this launch. They are in its environment too. */
  variables: Record<string, string>;
  /** For an agent that can load skills for one launch. A path starts with `skills/`. */
  skills: { path: string; content: string }[];
  /** Present if its model is to have the recall tools. */
  recallServer?: ServerCommand;
}

/** How an agent is started so that it calls us. */
export interface Hosted {
  /** The user's, with ours. */
  args: string[];
  env?: Record<string, string>;
  /** What the user should know of this launch. */
  notice?: string;
  /** Why it has none of our hooks, in a sentence for the user. */
  withoutHooks?: string;
  /** Writes again any of the files that it was given, if they have been removed. */
  restore?(): void;
}

export interface LinkContext extends Launch, Pick<Hosted, 'withoutHooks'> {
  keyboard: AgentKeyboard;
}

export interface HeadlessCall extends SessionModel {
  executable: string;
  /** The user's own, if the session runs under us. They may say how its model is reached. */
  launchArguments: readonly string[];
  prompt: string;
  signal: AbortSignal;
}

/** One line of `check`. */
export interface Finding {
  subject: string;
  text: string;
  /** Present when something is wrong. */
  fix?: string;
  /** What is wrong matters only to someone who uses that part. */
  isOptional?: boolean;
}

/** Where hooks are installed for the plain agent. */
export interface HookSetup {
  /** The JSON file whose `hooks` apply to all of the user's sessions. */
  hookFile: string;
  /** The other files, JSON or TOML, in which a session in this directory finds hooks or plugins. */
  otherHookFiles(directory: string): string[];
  /** What to tell the user once they are. */
  afterInstalling: string;
  hooksToInstall(version: string | undefined): HookSpec[];
  server?: ServerSetup;
  extension?: ExtensionSetup;
}

/** For an agent that needs files of ours in its own folder, beside the hooks. */
export interface ExtensionSetup {
  /** All in it is ours. */
  folder: string;
  /** By their paths in the folder. */
  files: Record<string, string>;
  /** Its place in the agent's JSON list of extensions. */
  entry: { file: string; key: string; value: JsonObject };
}

/** Where the server of the recall tools is installed for the plain agent. */
export interface ServerSetup {
  file: string;
  format: 'json' | 'toml';
  /** Under which the file has servers by their names. */
  key: string;
  entryOf(server: ServerCommand): JsonObject;
  /** The list in the hooks' file that must name a tool, for it to run unasked. */
  allowedAt?: string[];
}

/** The agent's own settings, for `hooks` and `check`. */
export interface AgentSetup {
  /** The newest version that the tests have run. */
  testedVersion: string;
  hooks?: HookSetup;
  /** `launcherName` is in the command of each installed hook. */
  examine(found: {
    executable: string;
    version: string | undefined;
    settings: Settings;
    launcherName: string;
  }): Promise<Finding[]>;
}

/** All that differs between agents. This is loaded before the agent starts, so the heavy parts are imported late. */
export interface Agent {
  id: string;
  name: string;
  /** Its default name is the id, and so are its setting, flag and variable made of that. */
  executable: {
    npmPackage: string;
    otherVariables?: string[];
    /** It takes seconds to say its version, so that is read from its package where it can be. */
    isSlowToStart?: boolean;
  };
  /** Why the executable cannot start on this machine, and the mend, where its own words would not say. */
  obstacle?(executable: string): string | undefined;
  /** The variables that move its sessions. */
  placeVariables?: string[];
  /** The variable in which its shell has the session's id. */
  sessionVariable?: string;
  /** For an agent that has hooks. Older versions may speak a variant, which their hooks name. */
  dialect?(variant?: string): HookDialect;
  /** Its model is not told what a skill is for. */
  listsSkillsByName?: boolean;
  /** False for a run that has no conversation to watch, such as a subcommand. */
  isInteractive(args: readonly string[]): boolean;
  /** Whether a first argument that we do not know is one of its subcommands all the same. */
  hasSubcommand?(executable: string, word: string): boolean;
  /** Whether a hook's environment shows that nobody is at a terminal. Nothing if it does not tell. */
  saysHeadless?(env: NodeJS.ProcessEnv): boolean | undefined;
  /** Whether an option's value follows it, and so is not to be taken for one of our flags. */
  takesValue(option: string): boolean;
  /** For this launch alone. */
  hosted(launch: Launch): Hosted;
  /** What it prints when a policy that we could not read forbids our arguments. */
  refusal?: RegExp;
  /** For an agent that can be given the recall tools. */
  recall?: RecallRoute;
  /** The arguments that give it a first prompt, where that is not simply its operand. */
  promptArguments?(prompt: string): string[];
  /** The arguments that reopen a session. With `movedTo`, it goes on there and not in its own directory. */
  resumeArguments(sessionId: string, movedTo?: string, location?: string): string[];
  connect(context: LinkContext): Promise<AgentLink>;
  /** Asks the session's own model from a separate process that has only the prompt, can run no tool or hook, and leaves no session. */
  askHeadless(call: HeadlessCall): Promise<string>;
  loadSource(): Promise<SessionSource>;
  loadSetup(): Promise<AgentSetup>;
  loadMockModel(): Promise<MockModel>;
}

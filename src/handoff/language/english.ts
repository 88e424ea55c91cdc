import type { Language } from './language.ts';

export const english: Language = {
  leadIn: /please|pls|and|but|also|ok|okay|so|just|oh|btw|note|important|rule|remember(?: that)?|one more thing/,
  approval:
    /y|yes|yeah|yea|yep|yup|ok|okay|k|sure|fine|alright|right|agreed|approved|please|exactly|lgtm|(?:sounds|looks) (?:good|great|right)(?: to me)?|makes sense|go(?: ahead| on| for it)?|continue|carry on|keep going|proceed|resume|(?:let's |lets )?(?:do|try|build|fix|apply|ship|implement) (?:it|that|this|so|them|both|the plan)|and|then|\+1/,
  courtesy:
    /thanks|thank you|thx|ty|a lot|good|great|nice|perfect|cool|awesome|(?:that|it) work(?:s|ed)|hi|hey|hello|there|good (?:morning|afternoon|evening)|bye|done|handoff/,
  choice: /option|approach|number|(?:let's |lets )?(?:do|go with|take|use)|i think|the|one/,
  filler: `the and for with that this these those from into onto then than also just now not don't dont never always please
    can could should would will must need needs use using make sure you your our are was were has have had its it's all any
    but out let let's still next later after before when todo remember forget actually instead afterwards may fine okay
    anymore longer touch edit change modify feel free ahead mind about i've i'll haven't didn't an to of in on at is it be do
    go we my me no so as or by ok ever again said rule`,
  cues: {
    rule: [
      /^(?:never|always|do not|don'?t|avoid|under no circumstances|stick (?:to|with)|prefer|no (?:more|new)|stop \w+ing)/,
      /^only (?:ever|use|edit|touch|change|modify|commit|push|run|write)/,
      /^use .{1,50} (?:for|instead|not|rather|everywhere|throughout)/,
      /^(?:leave .{1,60} (?:alone|untouched)|keep .{1,60} (?:under|below|unchanged|as is|compatible))/,
      /^(?:whenever|every time|each time|before (?:every|each|any)|after (?:every|each)) .{1,80}, \w+/,
      /^(?:we|you) (?:should |can |must )?(?:always|never|only use)/,
      /must|mustn't|should (?:never|always)|make sure (?:to |you )?(?:always|never)|off[- ]limits/,
      /from (?:now|here) on|going forward|in (?:the )?future,|(?:and|but) (?:never|always|do not|don'?t)/,
    ],
    description: [
      /(?:do not|don'?t) (?:know|think|see|understand|get|have|recall|remember|forget|worry|mind|bother|care|like|really|seem)/,
      /(?:never|always) (?:mind|seen|been|had|got|saw|heard|thought|knew|was|did|the|an?|on|in|at|when|after|with|once|\w+[^esu ]s|\w+es|\w+[^e ]ed)(?<!embed)/,
      /must (?:be (?:an?|some\w*|the)|have)|(?:there|it|that|something) must be|there should/,
      /^(?:whenever|every time|each time) (?:i|we|the|it|a)|^no (?:more|new) (?:errors|failures|warnings)/,
      /(?:they|it|these|those|tests|users|i) .{0,60}(?:and|but) (?:never|always|do not|don'?t)/,
    ],
    forNow: [
      /yet|for now|right now|for the moment|this time|today|until (?:i|we)|just (?:explain|tell|answer|look|show|describe|plan|list)/,
      /(?:change|edit|modify|touch|fix|implement|write|do) (?:anything|any (?:code|files?))(?=[.,!;]|$)|make any changes|(?:fix|implement) it/,
    ],
    forbids: [/never|not|don'?t|mustn't|avoid|stop|alone|untouched|off[- ]limits|no (?:more|new)|under no/],
    permits: [
      /you (?:can|may|are free to)(?! never| not| only)|(?:it'?s|is|are) (?:now )?(?:ok|okay|fine|allowed|lifted)|feel free/,
      /go ahead and|no longer|any ?more|(?:forget|ignore|drop|scrap|scratch|lift\w{0,40}) (?:what i said|(?:the|that|my) (?:\w{1,40} ){0,4}(?:rule|restriction|ban))/,
    ],
    once: [/once|this (?:one|time)|one[- ](?:time|off)|exception\w*|(?:just|only) (?:for )?(?:this|today|now)|today/],
    correction: [
      /^(?:no(?:pe)?(?=[,.!])|actually|wait|instead(?! of)|not (?:that|like|what)|that'?s (?:not|wrong)|nit|on second thought|change of plan)/,
      /i (?:actually )?meant|instead(?=[.!]*$)|after all|changed my mind/,
    ],
    replaces: [/instead|rather than/],
    takesBack: [/(?:scratch|forget|ignore|undo|never ?mind) that(?=[.,!]|$)|^never ?mind(?=[.!]*$)/],
    refersBack: [
      /it|this|that|these|those|them|again|still|too|as well|same|more|keep going|carry on|continue|shorter|longer|bigger|smaller/,
    ],
    movesOn: [/^(?:now|next|moving on|new task|unrelated)/],
    todo: [
      /^(?:to-?do(?: for later)? ?[:：-]|for later:|later,|remind me to|note to self:|(?:don'?t|do not) forget to|remember to)/,
    ],
    later: [/for later|(?:need|have|want) to .{0,400} later|later (?:on )?(?:we|i|you)|at some point (?:we|you)/],
    callsOff: [
      /never ?mind|forget (?:about|the)|no need|(?:don'?t|do not|no longer) (?:need|bother|want)|not needed|scratch/,
      /^skip (?:the|that)|(?:drop|cancel|scrap) .{0,400}(?:to-?do|task|idea)|(?:i|we)(?:'ve| have)? already|i .{0,400} myself/,
    ],
    done: [
      /\w{2,40}ed|done|complete|wrote|written|built|made|ran|set|put|split|sent|now|pass(?:es|ing)?|green|(?:is|are) in/,
    ],
    notDone: [
      /not|\w{1,40}n't|still|yet|next|will|\w{1,40}'ll|remain\w{0,40}|needs?|should|could|going to|let me|unable|failed|pending/,
      /noted|understood|acknowledged|later|to-?do|to (?:my|the) list|skipp\w+|left|postponed|deferred|blocked/,
    ],
    next: [
      /^(?:the |my )?(?:next(?: steps?| up)?|remaining(?: \w+)?|(?:still|left) to do|to[- ]?do|what'?s left|still open)(?: is| are)?(?=:|$)/,
      /^(?:(?:next|then|after that),? i(?:'ll| will)|i still (?:need|have) to|(?:the|my) next step is to)/,
    ],
    advice: [
      /you|your|yours|yourself|optional\w*|consider|manually/,
      /^(?:restart|reload|refresh|try|click|log in|sign in|ask|visit)/,
    ],
  },
};

import type { Language } from './language.ts';

export const spanish: Language = {
  leadIn: /por favor|porfa|y|pero|también|además|ojo|importante|vale|recuerda/,
  approval:
    /s[ií]|vale|dale|claro|venga|de acuerdo|adelante|hazlo|hagámoslo|sigue|continúa|continua|procede|me parece bien|así|por favor|con eso/,
  courtesy: /(?:muchas )?gracias|perfecto|genial|(?:muy )?bien|hola|buenas|adiós/,
  choice: /opci[oó]n|la|el|haz|vamos con|mejor/,
  filler: `el la los las un una de del al en con por para que y es se lo no nunca jamás siempre ya puedes ahora favor luego
    después tarde más pendiente he ha toques tocar modifiques modificar cambies cambiar edites editar hagas hacer uses usar`,
  cues: {
    rule: [
      /^(?:nunca|jamás|siempre|evita|ni se te ocurra|no (?:\w+(?:es|as)|hay que|se (?:debe|puede tocar)))/,
      /^\w{1,40}[ae] siempre|a partir de ahora|de ahora en adelante|está prohibido|(?:debes?n?|hay que) .{0,400}siempre/,
    ],
    description: [
      /(?:nunca|jamás|siempre) (?:he|ha|han|había|me|se|lo|le|que|es|está|hay|pasa|ocurre|sucede|falla|funciona|sale|aparece|da|devuelve|carga|llega|termina|\w+(?:ó|aba|ía))/,
      /no (?:te preocupes|olvides|todas|sabes|tienes)|(?:falla|pasa|ocurre|sale|aparece|devuelve|sucede) siempre/,
    ],
    forNow: [/todavía|aún|por ahora|de momento|por el momento|esta vez|s[oó]lo (?:expl\w+|dime)|nada(?=[.,]|$)/],
    forbids: [/^no|nunca|jamás|evita|prohibido|ni se te/],
    permits: [/(?<!no )puedes|ya no (?:hace falta|aplica|es necesario)|olvida (?:lo|la regla)|tienes permiso/],
    once: [/esta vez|una vez|excepci[oó]n\w*|s[oó]lo (?:hoy|por|para)/],
    correction: [/^(?:no(?=[,.])|espera|en realidad|mejor)|me refería|quise decir|eso no es/],
    replaces: [/en (?:vez|lugar) de/],
    takesBack: [/olvídalo|olvida eso/],
    refersBack: [/eso|esto|también|otra vez|de nuevo|sigue|más|\w{1,40}[áéí]\w{1,40}(?:lo|la|los|las)|hazlo|ponlo/],
    movesOn: [/^(?:ahora|siguiente|otra cosa)/],
    todo: [/^(?:pendiente:|para (?:luego|después|más tarde):|no (?:te )?olvides(?: de)?|recuérdame)/],
    later: [/(?:más tarde|más adelante|luego|después),? (?:hay|habrá|tenemos|tendremos) que|^más (?:tarde|adelante)/],
    callsOff: [/olv[ií]da(?:te)?|no hace falta|ya no (?:necesit\w+|es necesari\w)|ya (?:lo )?hice/],
    done: [/\w{2,40}(?:ad|id)[oa]s?|\w{3,40}[éí]|list[oa]s?|hech[oa]|escrit[oa]|ya está/],
    notDone: [
      /^no|no (?:he|lo|la|pude|está)|todavía|aún|falta\w*|queda\w*|pendiente|omit\w+|salt\w+|anotado|luego|después/,
    ],
    next: [/^(?:(?:próximos?|siguientes?) pasos?|pendientes?|queda por hacer)(?=:|$)/],
    advice: [/tus?|usted|puedes|^(?:reinicia|recarga|prueba|pruébalo|pide|abre)/],
  },
};

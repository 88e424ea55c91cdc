import type { Language } from './language.ts';

export const portuguese: Language = {
  leadIn: /por favor|e|mas|também|ah|atenção|importante|lembre-se/,
  approval:
    /sim|pode(?: (?:ser|fazer|seguir|ir|continuar))?|claro|beleza|blz|certo|isso|manda(?: ver| bala)?|bora|vai|(?:em )?frente|fa(?:ça|z)|continu[ae]|prossiga|s(?:iga|egue)|por favor/,
  courtesy: /(?:muito )?obrigad[oa]|valeu|perfeito|ótimo|show|olá|oi|tchau/,
  choice: /opção|a|o|vamos (?:de|com)|vai de/,
  filler: `os as um uma do da dos das na nas nos em com para pra que não nunca jamais sempre já pode agora você depois mais
    tarde foi mexa mexer altere alterar modifique modificar edite editar mude mudar faça fazer usar`,
  cues: {
    rule: [
      /^(?:nunca|jamais|sempre|evite|não (?:\w+e|mexa|faça|escreva|remova|suba|inclua|exclua|ponha|mexe|usa))/,
      /^\w+[ae] sempre|a partir de agora|de agora em diante|daqui (?:pra|para|em) (?:frente|diante)|é proibido/,
    ],
    description: [
      /(?:nunca|jamais|sempre) (?:vi|tive|tinha|que|é|está|foi|dá|acontece|ocorre|falha|funciona|aparece|retorna|trava|carrega|\w+(?:ou|eu|ava))/,
      /não (?:se|me|acontece|ocorre|aparece|existe|abre|responde|consegue|parece|esqueça)|(?:acontece|ocorre|falha|trava) sempre/,
    ],
    forNow: [/ainda|por enquanto|por ora|desta vez|dessa vez|(?:só|apenas) (?:me )?(?:expli\w+|diga)|nada(?=[.,]|$)/],
    forbids: [/não|nunca|jamais|evite|proibido/],
    permits: [/(?<!não )pode|liberad[oa]|não (?:precisa|vale) mais|esque(?:ça|ce) (?:a regra|o que)/],
    once: [/des[st]a vez|uma vez|exceção|excepcionalmente|só (?:hoje|agora|para)/],
    correction: [/^(?:não(?=[,.])|espera|peraí|na verdade|melhor)|quis dizer|não é isso/],
    replaces: [/(?:em vez|ao invés) de/],
    takesBack: [/esque(?:ça|ce) isso|deixa (?:pra|para) lá/],
    refersBack: [/isso|isto|também|de novo|ainda|mais|ele|ela/],
    movesOn: [/^(?:agora|outra coisa)/],
    todo: [/^(?:pendente:|(?:para|pra) depois:|não (?:se )?esqueça de|me lembr[ae] de)/],
    later: [/(?:depois|mais tarde),? (?:a gente |nós )?(?:precisa\w*|temos que|tem que)|^mais tarde/],
    callsOff: [/esque(?:ça|ce)|não precisa|deixa .{0,400}(?:pra|para) lá|já fiz/],
    done: [/\w{2,40}(?:ad|id)[oa]s?|\w{3,40}ei|pront[oa]s?|feit[oa]|fiz|escrevi|corrigi/],
    notDone: [/não|ainda|falta\w*|pendente|pulei|deixei|anotado|depois/],
    next: [/^(?:próximos? passos?|próximas etapas|pendências|falta fazer)(?=:|$)/],
    advice: [/você|seus?|suas?|^(?:reinicie|recarregue|peça|abra)/],
  },
};

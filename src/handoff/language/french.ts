import type { Language } from './language.ts';

export const french: Language = {
  leadIn: /s'il te plaît|stp|et|mais|aussi|surtout|attention|merci de|au fait/,
  approval:
    /oui|ouais|d'accord|d'acc|vas-y|allez-y|allons-y|on y va|fonce|fais(?:-le| ça)|continue[zr]?|ça (?:marche|me va)|c'est (?:bon|parti)|s'il te plaît|stp/,
  courtesy: /merci(?: beaucoup)?|parfait|super|très bien|nickel|bonjour|salut|au revoir/,
  choice: /(?:l')?option|la|le|prends|fais|(?:on )?part(?:ons)? sur/,
  filler: `le la les un une de des du au aux en dans sur avec pour que et est ne pas jamais toujours tu peux maintenant plus
    tard il faut faudra j'ai ai touche toucher modifie modifier changer utilise utiliser fais faire`,
  cues: {
    rule: [
      /^(?:(?:ne (?:(?:me|le|la|les) )?|n')\w+ (?:\w+ )?(?:pas|jamais|aucune?|plus)|ne (?:pas|jamais)|jamais de|évite[zr]?)/,
      /^(?:toujours \w+(?:er|ir|re)|\w+ toujours)|il (?:ne )?faut (?:toujours|jamais|pas)|dois (?:toujours|jamais)/,
      /désormais|dorénavant|à partir de maintenant|à l'avenir|interdi(?:t|ction) de/,
    ],
    description: [
      /(?:ne |n')(?:marche|fonctionne|arrive|apparaît|est|a|se|s'\w+|oublie\w*|t'inquiète|répond|charge|démarre)/,
      /(?:c'est|est|plante|échoue|arrive|ça|j'ai|marche|pas) toujours/,
    ],
    forNow: [/pour (?:l'instant|le moment)|encore|tout de suite|cette fois|explique(?:-moi)? (?:juste|seulement)/],
    forbids: [/ne|n'\w+|jamais|évite\w*|interdi\w+/],
    permits: [/tu peux|vous pouvez|tu as le droit|plus besoin|est (?:levée|autorisée?)|oublie (?:la règle|ce que)/],
    once: [/cette fois(?:-ci)?|une (?:seule )?fois|exception\w*/],
    correction: [/^(?:non(?=[,.])|attends|en fait|plutôt)|je voulais dire|pas ça/],
    replaces: [/au lieu de|plutôt que/],
    takesBack: [/oublie ça|laisse tomber(?=[.!]*$)/],
    refersBack: [/ça|cela|ceci|aussi|encore|toujours|plutôt|\w{1,40}-(?:le|la|les)/],
    movesOn: [/^(?:maintenant|ensuite|autre chose)/],
    todo: [/^(?:à faire(?: plus tard)? ?:|pour plus tard ?:|n'oublie pas de|rappelle-moi de)/],
    later: [/^plus tard|il faudra .{0,400} plus tard/],
    callsOff: [/laisse tomber|oublie|(?:pas|plus) (?:besoin|la peine)|j'ai déjà/],
    done: [/\w{2,40}ée?s?|faite?|mise?|écrite?|prête?|en place/],
    notDone: [/pas|encore|reste\w*|sauté|laissé|ignoré|reporté|noté|plus tard|ensuite/],
    next: [/^(?:prochaines? étapes?|étapes suivantes|reste à faire|à faire)(?= ?:|$)/],
    advice: [/tu|ton|ta|tes|vous|votre|vos|^\w+ez/],
  },
};

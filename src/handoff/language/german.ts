import type { Language } from './language.ts';

export const german: Language = {
  leadIn: /bitte|und|aber|außerdem|wichtig|übrigens|achtung/,
  approval:
    /ja|jo|jep|klar|gerne?|genau|passt|einverstanden|in ordnung|klingt gut|(?:leg )?los(?: geht's)?|mach(?: (?:das|es|mal))?|weiter|so|bitte/,
  courtesy: /danke|vielen dank|perfekt|prima|(?:sehr )?gut|hallo|moin|tschüss/,
  choice: /variante|nimm|die|nummer|wir nehmen/,
  filler: `der die das den dem des ein eine einen und oder mit für von zu zum zur im auf ist sind nicht nie niemals immer kein
    keine du darfst kannst jetzt bitte später noch ich habe wir müssen ändere ändern fass fasse anfassen verwende verwenden
    doch wieder ab sofort`,
  cues: {
    rule: [
      /^(?:niemals|nie|immer|stets|auf keinen fall|keinesfalls|vermeide|finger weg|keine? .{1,60} \w+en(?=[.!]*$))/,
      /^(?:verwende|benutze?|nutze?|schreibe?|mache?|ändere|fasse?|lösche?|pushe?|committe?|führe?|füge?|teste|halte?|lass|rühre?|bearbeite|installiere|frage?|antworte) .{0,80}(?:nie|niemals|immer|stets|nicht|keine?n?|ausschließlich)/,
      /ab (?:jetzt|sofort)|von (?:jetzt|nun) an|in zukunft|künftig|(?:darfst|darf|dürfen) [^,]{0,60}(?:nie|niemals|nicht)|muss .{0,40}immer/,
      /(?:nie|niemals|nicht) (?:ändern|anfassen|löschen|verwenden|benutzen|committen|pushen)(?=[.!]*$)/,
    ],
    description: [/immer (?:noch|wieder|wenn)|gesehen|gehabt|erlebt|passiert|tritt|stürzt|keine (?:ahnung|sorge)/],
    forNow: [
      /noch (?:nicht|nichts|keine?n?)|vorerst|erst ?mal|im moment|diesmal|nur erklären|erklär\w* (?:mir |es )?nur/,
    ],
    forbids: [/nie|niemals|nicht|keine?n?|keinesfalls|vermeide|finger weg/],
    permits: [
      /(?:darfst|kannst)(?![^,]{0,400} (?:nie|niemals|nicht))|gilt nicht mehr|aufgehoben|ist (?:jetzt )?erlaubt|vergiss die regel/,
    ],
    once: [/diesmal|dieses (?:eine )?mal|einmal(?:ig)?|ausnahme\w*|ausnahmsweise|nur heute/],
    correction: [/^(?:nein(?=[,.])|nee|warte|moment|eigentlich|doch lieber)|ich meinte|stattdessen/],
    replaces: [/statt|anstatt|stattdessen/],
    takesBack: [/vergiss (?:das|es)(?=[.!]*$)/],
    refersBack: [/es|das(?= (?:bitte|mal|noch|auch|ist)|[.!?]*$)|auch|nochmal|immer noch|lieber|davon|damit/],
    movesOn: [/^(?:jetzt|nun|als nächstes)/],
    todo: [/^(?:für später:|noch offen:|vergiss nicht,?|erinnere mich daran,?|denk daran,?)/],
    later: [/später (?:müssen|sollten|musst|noch|bitte)|(?:müssen|musst) .{0,400}später/],
    callsOff: [/vergiss|brauch\w{1,40} .{0,400}nicht|nicht mehr nötig|hat sich erledigt|schon selbst/],
    done: [/\w{0,40}ge\w{1,40}(?:t|en)|\w{1,40}iert|fertig|erledigt|ergänzt|erstellt|entfernt|behoben|übersetzt|jetzt/],
    notDone: [/nicht|noch|fehlt|fehlen|offen|übersprungen|ausgelassen|notiert|später|werde/],
    next: [/^(?:nächster? schritte?|noch (?:offen|zu tun)|als nächstes)(?=:|$)/],
    advice: [/du|dein\w*|dich|dir|ihr\w*|^\w+en sie/],
  },
};

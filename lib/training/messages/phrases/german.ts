import type { Phrases } from './phrases.js';

const HELLO = '(hallo|hallo|guten (tag|morgen|abend)|moin|servus|grüß gott|grüezi|huhu|tach)';
const THANKS =
  '(danke|danke|vielen dank|danke schön|dankeschön|danke sehr|besten dank|herzlichen dank|vielen lieben dank)';
const PLEASE =
  "(bitte|bitte|bitte|wenn möglich|falls möglich|wenn es geht|wenn's geht|bei gelegenheit)";
const THING = '(mein|meine|meinen|der|die|das|den|ein|eine|einen|unser|unsere) *';
const VERB = '(_|_|_|stornieren|kündigen|ändern|machen|sehen|wissen|haben)';
const WANT = '(ich|ich|wir) (möchte|will|brauche|möchten|wollen|wünsche|wollte)';
const ACTION = `(${THING} ${VERB}|(_|_|sag|zeig|gib|mach) (|mir|sie|sie mir|bitte) (${THING}|*) (||(für|in|auf|von|mit|zu|um) (*|${THING})))`;

export const german: Phrases = {
  openings: [
    HELLO,
    `${HELLO} (|zusammen|leute|team|liebes team|nochmal|ihr lieben|wie geht's|wie geht es (dir|ihnen))`,
    '(sehr geehrte damen und herren|sehr geehrtes (|support) team|liebes (|support) team)',
    PLEASE,
    '(entschuldigung|verzeihung|tut mir leid|entschuldigen sie|entschuldige) (||bitte|die störung|für die störung)',
    '(kurze|eine|eine kurze|ich habe eine|ich hätte eine|mal eine|nur eine kurze) frage',
    'ich hoffe (|,) es geht (dir|ihnen|euch) gut',
    `(also|ach ja|übrigens|sag mal|außerdem|und|aber|${THANKS})`,
  ],
  closings: [
    THANKS,
    `${THANKS} (im voraus|schon mal|vorab|dir|ihnen|euch|für (deine|ihre|eure|die) (hilfe|mühe|antwort|unterstützung))`,
    PLEASE,
    '(|und) (mit freundlichen grüßen|(viele|liebe|beste|freundliche|schöne|herzliche) grüße|gruß|grüße|mfg|lg|vg)',
    '(tschüss|ciao|auf wiedersehen|bis bald|bis dann|(|einen) schönen (tag|abend) (|noch)|schönes wochenende)',
    '(das wäre (super|nett|toll|lieb)|so schnell wie möglich|von meinem (iphone|^) gesendet)',
  ],
  // Nouns have capitals too, so a name counts only after a title.
  setApart: ['(hallo|guten tag|sehr geehrter|sehr geehrte|lieber|liebe) (herr|frau) ^'],
  joiners: [
    '(und|und|, und)',
    '(|,) (und auch|und dann|und danach|und außerdem|außerdem|danach|sowie)',
    '(,|, aber|, sondern|, nur)',
  ],
  statements: [
    '(der|die|das|mein|meine|unser|unsere|es|er|gestern|letzte|letzten|wir (haben|sind|waren|hatten)|ich (war|hatte|bin|hoffe))',
  ],
  requests: [
    ACTION,
    `(${WANT}|kannst du|können sie|kann ich|wie kann ich|ich muss|ich würde gerne) (|bitte) ${THING} (|${VERB})`,
    `(was|wo|wann|wie|wer|warum|welche|wie viel) (ist|sind|kann ich|habe ich|_) (${THING}|*)`,
    `(${THING} (ist|hat|_) *|*|ja|nein|gibt es *|ich habe *|${ACTION} (heute|morgen|jetzt|auch))`,
    `(${THING}|es|das) (funktioniert|geht|lädt|klappt|kommt|stimmt|öffnet sich) (nicht|nicht mehr)`,
    `(ich (kann|konnte|finde|weiß|verstehe|sehe|habe|komme|bekomme)|warum kann ich|${THING} (ist|wurde|hat)) (|mich|${THING}) (|noch|immer noch) (nicht|nicht mehr|keine|kein|keinen) (|*)`,
    `(vergiss nicht *|${WANT} ${THING} nicht mehr|was heißt (hallo|danke|bitte) auf _)`,
  ],
  negated: [
    `[(|bitte) (nicht|auf keinen fall|niemals|bloß nicht|kein|keine|keinen)] (*|${THING} ${VERB})`,
    `[${WANT} (|doch|gar) (nicht|kein|keine|keinen|nicht , dass)] (*|${VERB}|${THING} ${VERB})`,
    `(|${WANT}) ${THING} [(|bitte|doch) (nicht|auf keinen fall)] ${VERB}`,
    `_ (|sie) ${THING} [(|bitte) (nicht|auf keinen fall)]`,
    `[(es ist nicht nötig|kein bedarf an|du (musst|sollst|brauchst) (nicht|keine))] (*|${THING} ${VERB})`,
  ],
  negatives: 'nicht|kein|keine|keinen|niemals',
};

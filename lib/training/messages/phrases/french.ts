import type { Phrases } from './phrases.js';

const HELLO = '(bonjour|bonjour|bonsoir|salut|coucou|bjr|slt|rebonjour)';
const THANKS =
  '(merci|merci|merci beaucoup|merci bien|merci infiniment|un grand merci|je vous remercie|je te remercie)';
const PLEASE =
  "(s'il vous plaît|s'il te plaît|svp|stp|si possible|si vous pouvez|quand vous (pouvez|pourrez))";
const THING = '(mon|ma|mes|le|la|les|un|une|des|ce|cette|notre) *';
const ACTION = `(_|_|_|annuler|changer|faire|voir|savoir|dis moi|donne moi|montre moi) (${THING}|*|${THING} (de|du|pour|à|en|sur|dans|avec) (*|${THING}))`;
const NE = '(ne|ne|)';

export const french: Phrases = {
  openings: [
    HELLO,
    `${HELLO} (|à tous|à vous|tout le monde|madame|monsieur|l'équipe|ça va|comment allez vous)`,
    '(madame (|,) monsieur|messieurs|cher monsieur|chère madame|chère équipe)',
    PLEASE,
    '(pardon|désolé|désolée|excusez moi|excuse moi) (||de vous déranger|de te déranger|du dérangement|pour le dérangement)',
    "(une|j'ai une|juste une|petite|une petite|j'ai une petite) question (||rapide)",
    "j'espère que (vous allez|tu vas|tout va) bien",
    `(bon|alors|donc|dites|au fait|par ailleurs|et|mais|${THANKS})`,
  ],
  closings: [
    THANKS,
    `${THANKS} (d'avance|par avance|encore|à vous|pour tout|(pour|de) (votre|ton|ta) (aide|réponse|retour|attention|compréhension))`,
    PLEASE,
    '(cordialement|bien cordialement|cdlt|bien à vous|salutations|(sincères|meilleures) salutations|amicalement)',
    '(|et) (au revoir|à bientôt|à plus|bonne (journée|soirée|fin de journée)|bon week end)',
    "(dans l'attente de votre (réponse|retour)|dès que possible|au plus vite|envoyé de mon (iphone|^))",
  ],
  setApart: [`(${HELLO}|cher|chère) (^|^ ^)`, `(${THANKS}|cordialement|bien à vous) (|,) (^|^ ^)`],
  joiners: [
    '(et|et|, et)',
    '(|,) (et aussi|et puis|et ensuite|puis|ensuite|par ailleurs|ainsi que)',
    '(,|, mais|mais|, juste)',
  ],
  statements: [
    "(le|la|les|mon|ma|mes|notre|nos|nous avons|nous sommes|on a|il|elle|ils|c'est|c'était|hier|je viens de|j'étais|j'espère)",
  ],
  requests: [
    ACTION,
    `(je (veux|voudrais|souhaite|dois|peux)|j'aimerais|j'ai besoin de|peux tu|pouvez vous|puis je|comment) (${ACTION}|${THING})`,
    `(quel|quelle|où|quand|comment|combien|qui|pourquoi|qu'est ce que|est ce que) (est|sont|de|je|_) (${THING}|*)`,
    `(${THING} (est|a|_) *|*|oui|non|il y a *|j'ai *|c'est *|${ACTION} (aujourd'hui|demain|maintenant|ce soir|aussi))`,
    `(je|${THING}|ça|pourquoi je) (${NE} (peux|sais|trouve|comprends|vois|fonctionne|marche|me souviens|reçois|parviens|_)|n'ai|n'arrive|n'est|n'a) (|toujours) (pas|pas|plus) (|${THING}|*|à ${ACTION})`,
    `(n'oublie pas de *|je ne veux plus de ${THING}|comment dit on (bonjour|merci) en _)`,
  ],
  negated: [
    `[(ne pas|surtout pas|ne jamais|merci de ne pas|veuillez ne pas|prière de ne pas)] ${ACTION}`,
    `(|ne|ne|ne me) _ [(pas|pas|surtout pas|jamais)] (${THING}|de *)`,
    `[(je ${NE} (veux|souhaite|désire|compte|vais|voudrais)|nous ne (voulons|souhaitons)) (pas|pas|surtout pas|plus) (||de|que vous)] (${ACTION}|*)`,
    `[((|je n'ai) pas besoin (de|que vous)|inutile de|pas la peine de|il ne faut pas|je ne cherche pas à)] (${ACTION}|*)`,
    `[(je n'ai (pas|jamais) demandé (|de|à)|je préfère ne pas)] (${ACTION}|${THING})`,
  ],
  negatives: 'pas|jamais|plus|inutile',
};

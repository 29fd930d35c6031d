import type { Phrases } from './phrases.js';

const HELLO =
  '(hola|hola|buenas|buenos días|buen día|buenas tardes|buenas noches|saludos|oye|oiga|ey)';
const THANKS =
  '(gracias|gracias|muchas gracias|mil gracias|muchísimas gracias|(te|le|se) lo agradezco|grax)';
const PLEASE =
  '(por favor|por favor|porfa|porfavor|xfa|si es posible|si (puedes|puede|se puede)|cuando (puedas|pueda|puedan))';
const THING = '(mi|mi|mis|el|la|los|las|un|una|este|esta) *';
const ACTION = `(_|_|_|cancelar|cambiar|hacer|ver|saber|pon|dime|dame|muestra) (${THING}|*|${THING} (de|para|en|a|con|por) (*|${THING}))`;

export const spanish: Phrases = {
  openings: [
    HELLO,
    `${HELLO} (|a todos|equipo|amigo|amigos|de nuevo|qué tal|cómo estás|cómo está|cómo están)`,
    '(estimado|estimada|estimados) (señor|señora|señores|equipo|cliente)',
    PLEASE,
    '(perdón|perdona|perdone|disculpa|disculpe|disculpen|lo siento) (||la molestia|las molestias|que te moleste|por molestar)',
    '(|tengo) una (pregunta|consulta|duda|cosa) (||rápida)',
    'espero que (estés|esté|estén|todo esté|todo vaya|te encuentres|se encuentre) bien',
    `(bueno|pues|vale|a ver|mira|mire|por cierto|además|y|pero|${THANKS})`,
  ],
  closings: [
    THANKS,
    `${THANKS} (de antemano|por adelantado|por todo|por (tu|su|la|vuestra) (ayuda|atención|tiempo|respuesta))`,
    PLEASE,
    '(un saludo|saludos|saludos cordiales|un cordial saludo|atentamente|cordialmente|un abrazo)',
    '(adiós|chao|hasta luego|hasta pronto|nos vemos|(|que (tengas|tenga|tengan) (|un)) buen día)',
    '(quedo (atento|atenta|a la espera)|espero (tu|su) respuesta|lo antes posible|enviado desde mi (iphone|móvil|^))',
  ],
  setApart: [
    `(${HELLO}|estimado|estimada) (^|^ ^)`,
    `(${THANKS}|saludos|un saludo|atentamente) (|,) (^|^ ^)`,
  ],
  joiners: [
    '(y|y|, y)',
    '(|,) (y también|y luego|y después|y además|también|además|luego)',
    '(,|, pero|pero|, solo)',
  ],
  statements: [
    '(el|la|los|las|mi|mis|nuestro|nuestra|hemos|he|ha|estamos|estuve|fui|fuimos|ayer|hace|acabo de|acabamos de|espero)',
  ],
  requests: [
    ACTION,
    `(quiero|necesito|quisiera|me gustaría|puedes|puedo|podrías|cómo puedo|tengo que|ayúdame a) (${ACTION}|${THING})`,
    `(qué|cuál|dónde|cuándo|cómo|cuánto|quién|por qué) (es|está|son|hay|tengo|_) (${THING}|*)`,
    `(${THING} (es|está|_) *|*|sí|no|hay *|me _ *|${ACTION} (hoy|mañana|ahora|por la mañana|de nuevo))`,
    `(|${THING}|por qué|todavía|aún) no (|me|se|lo) (puedo|puede|sé|tengo|funciona|encuentro|recuerdo|acuerdo|entiendo|veo|llega|llegó|ha|he|han|está|es|deja|aparece|carga|recibí|reconozco) (|${THING}|*)`,
    `(no (olvides|me dejes olvidar) *|ya no (quiero|necesito) ${THING}|cómo se dice (hola|gracias|por favor) en _)`,
  ],
  negated: [
    `[(no|no|no me|no lo|nunca|que no|que no se|mejor no)] (_|_|_|cancelar|cancelen|canceles|cancele) (${THING}|*|)`,
    `[(|yo) no (quiero|queremos|necesito|deseo|pienso|pretendo|voy a)] (${ACTION}|${THING}|_)`,
    `[no (quiero que|necesito que|hace falta|hace falta que|es necesario|hay que|me interesa|estoy (intentando|tratando de))] (${ACTION}|${THING})`,
    `[((no|nunca) (pedí|solicité|he pedido|he solicitado)|prefiero no|ya no quiero)] (${ACTION}|_)`,
  ],
  negatives: 'no|nunca',
};

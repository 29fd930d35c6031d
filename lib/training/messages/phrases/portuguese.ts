import type { Phrases } from './phrases.js';

const HELLO = '(olá|olá|oi|oi|opa|e aí|ei|bom dia|boa tarde|boa noite|saudações)';
const THANKS = '(obrigado|obrigada|muito obrigado|muito obrigada|obg|valeu|agradeço|grato|grata)';
const PLEASE =
  '(por favor|por favor|pfv|por gentileza|se faz favor|se possível|se puder|quando puder)';
const THING = '(meu|minha|o meu|a minha|meus|o|a|os|as|um|uma|este|esta|esse) *';
const ACTION = `(_|_|_|cancelar|mudar|fazer|ver|saber|diga|mostre) (${THING}|*|${THING} (de|do|da|para|em|no|na|com|por) (*|${THING}))`;

export const portuguese: Phrases = {
  openings: [
    HELLO,
    `${HELLO} (|pessoal|a todos|equipe|equipa|amigo|de novo|tudo bem|tudo bom|como vai)`,
    '(prezados|caros|prezado senhor|prezada senhora|prezada equipe|caros senhores|tudo bem|tudo bom)',
    PLEASE,
    '(desculpa|desculpe|perdão|com licença|peço desculpa) (||o incômodo|pelo incômodo|incomodar|a demora)',
    '(|tenho|só) uma (pergunta|dúvida|questão|coisa) (||rápida)',
    'espero que (esteja|estejam|esteja tudo|tudo esteja) bem',
    `(bom|então|olha|aliás|além disso|e|mas|${THANKS})`,
  ],
  closings: [
    THANKS,
    `(${THANKS} (desde já|por tudo|pela (|sua) (ajuda|atenção|resposta))|desde já ${THANKS})`,
    PLEASE,
    '(atenciosamente|att|cordialmente|cumprimentos|com os melhores cumprimentos|abraço|abraços|um abraço|abs)',
    '(tchau|adeus|até logo|até mais|até breve|tenha um (bom|ótimo) dia)',
    '(fico no aguardo|aguardo (retorno|resposta)|o quanto antes|enviado do meu (iphone|celular|^))',
  ],
  setApart: [
    `(${HELLO}|prezado|prezada|caro|cara) (^|^ ^)`,
    `(${THANKS}|abraço|atenciosamente) (|,) (^|^ ^)`,
  ],
  joiners: [
    '(e|e|, e)',
    '(|,) (e também|e depois|e além disso|também|além disso|depois)',
    '(,|, mas|mas|, só)',
  ],
  statements: [
    '(o meu|a minha|meu|minha|os|as|nosso|nossa|nós|estamos|estive|fui|fomos|ontem|faz|acabei de|acabamos de|espero)',
  ],
  requests: [
    ACTION,
    `(|eu) (quero|queria|preciso|preciso de|gostaria de|pode|posso|poderia|como posso|como faço para) (${ACTION}|${THING})`,
    `(o que|qual|onde|quando|como|quanto|quem|por que) (é|está|são|tem|tenho|_) (${THING}|*)`,
    `(${THING} (é|está|_) *|*|sim|não|tem *|me _ *|${ACTION} (hoje|amanhã|agora|de manhã|de novo))`,
    `(|eu|${THING}|por que|ainda) não (|me) (consigo|posso|sei|tenho|funciona|encontro|lembro|entendo|vejo|chega|chegou|foi|está|estou conseguindo|é|abre|aparece|carrega|recebi|reconheço) (|${THING}|*)`,
    `(não (esqueça|me deixe esquecer) *|não quero mais ${THING}|como se diz (olá|obrigado|por favor) em _)`,
  ],
  negated: [
    `[(não|não|não me|nunca|melhor não)] _ (${THING}|*|)`,
    `[(|eu) não (quero|queremos|preciso|preciso de|desejo|pretendo|vou)] (${ACTION}|${THING}|_)`,
    `[não (quero que|precisa|é preciso|é necessário|é para|tenho interesse em|estou (tentando|querendo))] (${ACTION}|${THING})`,
    `[(|eu) ((não|nunca) (pedi|pedi para|solicitei)|prefiro não|não quero mais)] (${ACTION}|_)`,
  ],
  negatives: 'não|nunca',
};

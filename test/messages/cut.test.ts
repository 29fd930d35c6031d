import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { Cutter, MAX_MESSAGE } from '../../lib/messages/cut.js';
import { scriptsAbsentFrom } from '../../lib/messages/scripts.js';
import { fitCutting } from '../../lib/training/messages/fit.js';

const cutterOf = async (language: string, unreadScripts: string[] = []) =>
  new Cutter(await fitCutting([], { languages: [language], unreadScripts }));
const CUTTERS = Object.fromEntries(
  await Promise.all(
    ['en', 'es', 'de', 'fr', 'pt'].map(async (code) => [code, await cutterOf(code)]),
  ),
);
const textsOf = (text: string, role: string, language = 'en') =>
  CUTTERS[language].cut(text).parts.flatMap((part) => (part.role === role ? part.text : []));

describe('courtesies', () => {
  it.each([
    ['en', 'hi, where is my parcel?', 'where is my parcel'],
    ['en', 'hi where is my parcel thanks', 'where is my parcel'],
    ['en', 'HELLOOO!!! where is my parcel, thnaks 🙏', 'where is my parcel'],
    ['en', 'Good morning team, sorry to bother you. Where is my parcel', 'Where is my parcel'],
    ['en', 'Hello Plotwise, export my tasks when you get a chance', 'export my tasks'],
    ['es', 'hola buenas tardes ¿dónde está mi pedido? muchas gracias', 'dónde está mi pedido'],
    ['de', 'Guten Tag wo ist mein Paket vielen Dank im Voraus', 'wo ist mein Paket'],
    ['fr', "bonjour où est ma commande s'il vous plaît", 'où est ma commande'],
    ['pt', 'olá bom dia onde está o meu pedido obrigado', 'onde está o meu pedido'],
  ])('are left out in %s: %s', (language, text, whole) => {
    expect(CUTTERS[language].cut(text).parts).toMatchObject([{ text: whole }]);
  });

  it.each([
    'set an alarm for the morning',
    'how do you say thank you in french',
    'can you please tell me the best route',
    'best pizza near me',
    'connect me to the support team',
    'I need help with my order',
    'what does 50% off mean for order #12',
  ])('take nothing from: %s', (text) => expect(CUTTERS.en.whole(text)).toBe(text));

  it.each(['hi', 'hey 🎉', 'Thanks, bye', 'good morning everyone'])(
    'are read where they stand alone: %s',
    (text) => {
      expect(CUTTERS.en.cut(text)).toMatchObject({ holdsOnly: 'courtesies', parts: [{ text }] });
    },
  );
});

describe('a negation', () => {
  it.each([
    ['en', 'please do NOT cancel my order', 'cancel my order'],
    ['en', 'I don’t want a refund', 'I want a refund'],
    ['en', 'theres no need to reset my password', 'reset my password'],
    ['es', 'no quiero cancelar mi pedido', 'cancelar mi pedido'],
    ['en', 'don´t cancel it', 'cancel it'],
    ['en', "I'm not cancelling my plan", 'cancelling my plan'],
    [
      'en',
      'Thank you for the reminder about the renewal date. Please do not\ncancel my plan.',
      'cancel my plan',
    ],
    ['es', 'NO CANCELEN MI PEDIDO', 'CANCELEN MI PEDIDO'],
    ['es', 'no canceles mi pedido', 'canceles mi pedido'],
    ['de', 'meine Bestellung bitte nicht stornieren', 'meine Bestellung stornieren'],
    ['fr', "n'annulez pas ma commande", "n'annulez ma commande"],
    ['fr', 'je ne veux pas annuler ma commande', 'annuler ma commande'],
    ['pt', 'não quero cancelar o meu pedido', 'cancelar o meu pedido'],
  ])('is found in %s: %s', (language, text, affirmed) => {
    expect(textsOf(text, 'affirmed', language)).toEqual([affirmed]);
  });

  it.each([
    ['en', "I can't log in"],
    ['en', "I didn't get my refund"],
    ['en', 'I did not receive the parcel'],
    ['en', "don't forget to call the dentist"],
    ['en', "I don't know where my parcel is"],
    ['en', 'my card is not working'],
    ['es', 'no puedo entrar en mi cuenta'],
    ['de', 'meine Karte funktioniert nicht'],
    ['fr', 'je ne trouve pas ma facture'],
    ['pt', 'não consigo entrar'],
  ])('is not found in %s: %s', (language, text) => {
    expect(textsOf(text, 'affirmed', language)).toEqual([]);
  });
});

describe('a longer message', () => {
  it.each([
    ['cancel my order and refund me', ['cancel my order', 'refund me']],
    ['cancel my order. refund me', ['cancel my order', 'refund me']],
    ['Ask Dr. Sample. Also, where is it?', ['Ask Dr. Sample', 'where is it']],
    ['reset my password, update my card', ['reset my password', 'update my card']],
    ['取消订单。我要退款', ['取消订单', '我要退款']],
  ])('has pieces: %s', (text, pieces) => expect(textsOf(text, 'piece')).toEqual(pieces));

  it.each([
    '\n\nOn 5 May, Support <help@example.com> wrote:\n> We have reset your password.\n> Reply here.',
    '\r\n\r\nAm 5. Mai schrieb Support:\r\n> Ihr Passwort ist neu.',
    '\n\nFrom: Support <help@example.com>\nSent: 5 May\nTo: me\n\nWe have reset your password.',
    '\nFrom: Support\nSent: 5 May\nWe have reset it.',
    '\nOn Monday 4 May Support wrote:\nWe have reset your password.',
    '\n-- \nUnsubscribe from our emails',
  ])('loses what it quotes: %j', (quoted) => {
    expect(CUTTERS.en.cut(`Send the invoice.${quoted}`).parts).toMatchObject([
      { text: 'Send the invoice' },
    ]);
  });

  it.each([
    ['Thanks!\n\n> Do you want to cancel?', 'Thanks'],
    [
      '> If you would like to cancel your plan please reply to this email today\nall good',
      'all good',
    ],
  ])('is not answered by what it quotes: %j', (text, whole) =>
    expect(CUTTERS.en.whole(text)).toBe(whole),
  );

  it('keeps the fields of a contact form', () => {
    const form = 'Name: A\nEmail: a@example.com\nPhone: 555 0100\nMessage: I want a refund';
    expect(textsOf(form, 'piece')).toContain('I want a refund');
  });

  it('is read if all of it is quoted', () =>
    expect(CUTTERS.en.whole('> refund me\n')).toBe('refund me'));

  it('has its signature in the footer, but not its postscript', () => {
    const email =
      'Hi,\nWe moved house.\nBest regards,\nA. Sample\nHead of Sales\nPS: change my address';
    expect(textsOf(email, 'footer')).toEqual(['A. Sample', 'Head of Sales']);
    expect(textsOf(email, 'piece')).toEqual(['We moved house', 'change my address']);
  });

  it('keeps together a sentence that a mail program wrapped', () => {
    const text = 'I would like to change the address on the order that I placed last\nweek';
    expect(CUTTERS.en.cut(text).parts).toMatchObject([{ text }]);
  });

  it.each(['a. ', 'hi, ', 'x and ', '\n', 'ü', '> q:\n'])(
    'is bounded at a megabyte of %j',
    (unit) => {
      const { parts, truncated } = CUTTERS.en.cut(unit.repeat(2 ** 20 / unit.length));
      expect(truncated).toBe(true);
      expect(parts.length).toBeLessThanOrEqual(256);
      expect(Math.max(...parts.slice(1).map(({ end }) => end))).toBeLessThanOrEqual(MAX_MESSAGE);
    },
  );
});

it('does not read a script that the rows lack', async () => {
  const cutter = await cutterOf('en', scriptsAbsentFrom(['where is it', 'πού είναι']));
  expect(cutter.cut('какая погода в Berlin').holdsOnly).toBe('unread-script');
  expect(cutter.cut('πότε θα έρθει').holdsOnly).toBeUndefined();
  expect(cutter.whole('Привет. Where is the parcel for Иван')).toBe('Where is the parcel for Иван');
});

it('gives parts that lie in the text, whatever it is', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      'hi ',
      ' thanks',
      "don't ",
      ' and ',
      ', ',
      '. ',
      '\n',
      '> ',
      'A. ',
      '\ud83d',
      '🙏',
    ),
    fc.string({ unit: 'binary', maxLength: 6 }),
  );
  const holds = (pieces: string[]) => {
    const text = pieces.join('');
    const { parts } = CUTTERS.en.cut(text);
    expect(parts[0].role).toBe('whole');
    for (const { role, start, end, text: own } of parts) {
      expect(0 <= start && start <= end && end <= text.length).toBe(true);
      if (role === 'piece' || role === 'footer') expect(own).toBe(text.slice(start, end));
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 14 }), holds), { seed: 1, numRuns: 2000 });
});

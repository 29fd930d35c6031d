// A shop bot of four intents with fifteen examples each. The rows are model-labelled.
import { Random } from '../../lib/random.js';

// prettier-ignore
export const SHOP = {
  track_order: [
    'where is my order', 'track my order', 'track order 10492', 'has my parcel shipped yet',
    'when will my package arrive', "what's the status of my order", 'where is my parcel 📦',
    'can you check on my delivery', "my order hasn't arrived", 'how long until it gets here',
    'give me the tracking number', 'is order 77310 on its way', 'follow my shipment',
    'any update on my delivery', "I'd like to know where my package is",
  ],
  cancel_order: [
    'cancel my order', 'I want to cancel my purchase', 'please stop my order',
    'call off order 20871', "I don't want the order anymore", 'can you cancel it',
    'cancel the parcel before it ships', 'I ordered by mistake, cancel that', 'withdraw my order',
    'how do I cancel an order', 'scrap my last purchase', 'please cancel order 4415',
    "I've changed my mind about this order", 'stop the shipment', 'drop my order please',
  ],
  refund: [
    'refund me', 'I want a refund', 'give me my money back', 'please refund my order',
    'how do I get reimbursed', 'can I have my money returned', "I'd like a refund for this item",
    'refund my last purchase', 'when do I get my refund', 'send the payment back to my card',
    'I need to be paid back', 'start a refund', 'this broke, I want my money back',
    'can you refund it', 'request a refund for order 3308',
  ],
  greet: [
    'hello', 'hi there', 'good morning', 'hey', 'hi', 'good evening', 'hello, anyone there',
    'hey, how are you', '👋', 'greetings', 'good afternoon', 'hiya', 'hello there',
    'hey there, bot', 'morning',
  ],
};

export const rowsOf = (texts: Record<string, string[]>) =>
  Object.entries(texts).flatMap(([name, own]) =>
    own.map((text) => ({ text, intent: name === 'oos' ? null : name })),
  );

/** One to three runs of three to eight random letters. */
export function junk(count: number) {
  const random = new Random(9);
  const some = (least: number, most: number, make: () => string) =>
    Array.from({ length: least + random.below(most - least + 1) }, make);
  const word = () => some(3, 8, () => String.fromCharCode(97 + random.below(26))).join('');
  return Array.from({ length: count }, () => some(1, 3, word).join(' '));
}

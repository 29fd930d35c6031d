import { expect, it } from 'vitest';

import { masked } from '../../lib/review/mask.js';

it.each([
  ["mail o'neil.j+shop@mail.example.co.uk, thanks", 'mail name@example.com, thanks'],
  ['renée＠bücher.example', 'name@example.com'],
  ['call +44 (0)20 7946 0958 or 555.867.5309', 'call +00 (0)00 0000 0000 or 000.000.0000'],
  ['card 4111-1111-1111-1111, order AB12345', 'card 0000-0000-0000-0000, order AB00000'],
  ['٠٥٠١٢٣٤٥٦٧', '0000000000'],
  ['2 of size 42 for 19.99, @shop, in 2026', '2 of size 42 for 19.99, @shop, in 2026'],
])('masks %j', (text, expected) => expect(masked(text)).toBe(expected));

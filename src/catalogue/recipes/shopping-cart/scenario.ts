import { recipe } from '../../parts/recipe.ts'
import script from './script.redis?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario = recipe({
  id: 'shopping-cart',
  related: ['hash-or-json', 'session-token', 'oversell'],
  script,
  text: { en, zh },
})

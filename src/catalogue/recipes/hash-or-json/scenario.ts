import { recipe } from '../../parts/recipe.ts'
import script from './script.redis?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario = recipe({
  id: 'hash-or-json',
  related: ['shopping-cart', 'serializer', 'counter'],
  script,
  text: { en, zh },
})

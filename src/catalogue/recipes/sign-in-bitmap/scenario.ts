import { recipe } from '../../parts/recipe.ts'
import script from './script.redis?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario = recipe({
  id: 'sign-in-bitmap',
  related: ['unique-visitors', 'bloom-false-positive', 'counter'],
  script,
  text: { en, zh },
})

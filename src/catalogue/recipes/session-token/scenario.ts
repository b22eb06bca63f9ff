import { recipe } from '../../parts/recipe.ts'
import script from './script.redis?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario = recipe({
  id: 'session-token',
  related: ['sms-code', 'expiry', 'shopping-cart'],
  script,
  text: { en, zh },
})

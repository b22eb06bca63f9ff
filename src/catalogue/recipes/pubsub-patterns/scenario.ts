import { recipe } from '../../parts/recipe.ts'
import script from './script.redis?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario = recipe({
  id: 'pubsub-patterns',
  related: ['message-queue', 'lock-contention', 'invalidation-lost'],
  script,
  text: { en, zh },
})

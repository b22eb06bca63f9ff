import { recipe } from '../../parts/recipe.ts'
import script from './script.redis?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario = recipe({
  id: 'likes-follows',
  related: ['unique-visitors', 'leaderboard', 'cluster-slots'],
  script,
  text: { en, zh },
})

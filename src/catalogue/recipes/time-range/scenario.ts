import { recipe } from '../../parts/recipe.ts'
import script from './script.redis?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const scenario = recipe({
  id: 'time-range',
  related: ['delay-queue', 'rate-limit', 'leaderboard'],
  script,
  text: { en, zh },
})

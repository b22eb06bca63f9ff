import { defineScenario, single } from 'faultline'
import { programs } from './programs.mjs'

export default defineScenario({ topology: single(), clients: programs })

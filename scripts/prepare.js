import { existsSync } from 'node:fs'
import { step } from './steps.js'

// npm runs this twice in an install from git, and at each `npm install` and `npx faultline` in a checkout.
// `prepack` is what keeps a stale build out of a package.
if (!existsSync('dist/cli/main.js')) step('npm run --silent build')

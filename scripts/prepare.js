import { existsSync } from 'node:fs'
import { requireNode, step } from './steps.js'

// npm gives a global install no packages to build with, and would link to a clone that it then deletes.
if (process.env.npm_config_global === 'true' && !existsSync('node_modules')) {
  console.error(
    'npm cannot build Faultline in a global install. Run `npm pack <git URL>`, then `npm install -g` the file that it makes.',
  )
  process.exit(1)
}

// npm runs this twice in an install from git, and at each `npm install` and `npx faultline` in a checkout.
// `prepack` is what keeps a stale build out of a package.
if (!existsSync('dist/cli/main.js') || !existsSync('dist/package')) {
  requireNode()
  step('npm run --silent build')
}

import { installPackages, step } from './steps.js'

installPackages()
step('npm run --silent build')
process.argv.splice(2, 0, 'serve')
await import('../bin/faultline.js')

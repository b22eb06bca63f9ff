import { rmSync, writeFileSync } from 'node:fs'
import { step } from './steps.js'

// Builds what `import … from 'faultline'` gives, with its types.
rmSync('dist/package', { recursive: true, force: true })
step('npx tsc -p src/api')
writeFileSync('dist/package/package.json', '{ "type": "commonjs" }\n')

import { loadProgram } from '../program.ts'
import text from './endings.ts?raw'
import { endingsOf } from './play.ts'

void loadProgram(text, 'endings.ts')
  .then(endingsOf)
  .then(postMessage, (error) => postMessage(String(error)))

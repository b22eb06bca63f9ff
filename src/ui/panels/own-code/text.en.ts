export const en = {
  files: 'Your files',
  listing: 'Source of {file}',
  noSource: 'This run does not include the text of {file}.',
  someLines: 'Lines {from} to {to} of {count}.',
  nothingSent: 'has sent no command yet',
  noLine: 'line not known',
  waiting: 'no answer yet',
  neverReturned: 'never returned',
  output: 'Console output at {atMs}',
  outputList: 'Console output',
  someOutput: 'Entries {from} to {to} of {count}. Move the cursor to see others.',
  standardError: 'standard error',
}

export const en = {
  title: 'Your configuration',
  lead: 'Paste a `redis.conf` or a `sentinel.conf` to run this with your own settings. The text stays in this tab. Only the settings that the model follows go into the address, and never a password.',
  apply: 'Apply',
  clear: 'Clear',
  place: '{file}, line {line}',
}

export const en = {
  'endless-turn':
    'The program was stopped: it computed for {turnSeconds} s without waiting for a timer or a reply. Look for an endless loop, or an endless chain of promises.',
  'too-long':
    'The program was stopped: one run took too long for the page. Look for work that never ends, or do less of it.',
  'too-much-memory':
    'The program was stopped: it allocated more than {megabytes} MB of memory in one run. Look for something that grows without end.',
  flood: 'The program was stopped: it flooded the page with messages.',
  'bad-answer':
    'The program was stopped: what came back from it is not a valid result. Look for code that changes JavaScript’s built-in objects.',
  'no-start':
    'The sandbox for programs did not start. The browser, or the site around this page, may block it.',
}

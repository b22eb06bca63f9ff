export const problemsEn = {
  'endless-turn':
    '{client} computed for {limitMs} of CPU time without waiting for a timer or a reply. Look for an endless loop, or an endless chain of promises or ticks: simulated time stands still in those. If the work is only heavy, raise `FAULTLINE_TURN_CPU_MS`.',
  'endless-timers':
    '{client} ran {limit} timers or immediates in a row without a word to Redis. Look for an endless chain of them. Code that polls should wait longer between tries.',
  'endless-dials':
    '{client} dialled Redis {limit} times in a row in vain. It, or its library, reconnects with little or no wait, which in an outage keeps a real process busy too. Add a wait, or make the outage shorter.',
  'too-many-turns':
    '{client} passed the limit of {limit} callbacks in one run. Look for an endless loop, or lower `limitMs` or the amount of work.',
  'endless-records':
    '{client} passed the limit of {limit} notes, holds and connections in one run, or {megabytes} MB of their text. Look for an endless loop, or note less.',
  'too-much-memory':
    'The run passed the limit of {megabytes} MB of memory while {client} was running. Look for something that grows without end. If it needs that much, raise `FAULTLINE_MEMORY_MB`, and `--max-old-space-size` in `NODE_OPTIONS`.',
  'not-loaded': 'This run keeps no code. Run the file again with `npx faultline run`.',
  'does-not-build': 'The code does not compile: {cause}',
  'missing-package':
    'Cannot find “{specifier}” from this file. If the package is not installed, run `npm install {name}` in its project.',
  'missing-import': 'Cannot find “{specifier}”. Check the path, which starts from the folder of this file.',
  'computed-import':
    'The code loads {name} by a name that it computes as it runs. Write the path out, in `import`, `import()` or `require()`.',
  'program-import':
    'A program in the page cannot import “{specifier}”. It may import {allowed}. For anything else, save it as {file} and run it in Node with `npx faultline run {file}`.',
  'program-feature':
    'A program in the page cannot use `{name}`. Save it as {file} and run it in Node with `npx faultline run {file}`.',
  'no-file': 'There is no file to run here: {cause}',
  'too-large':
    'With the ES modules that it imports, the file is larger than the limit of {limit} MB. Read large data with `fs`.',
  'native-add-on':
    'The code needs the native add-on {name}, which cannot run in a simulation. Use a package in plain JavaScript, or stand in for it with `note` and `sleep`.',
  'no-export': '{from} has no export “{name}”.',
  'misspelt-export': '{from} has no export “{name}”. Did you mean “{near}”?',
  'nested-run':
    'The scenario calls `{name}` while Faultline is running it. Call `{name}` from a test, in a file of its own.',
  'no-definition':
    'The default export is {value}. End the file with `export default defineScenario(…)`, or in CommonJS with `module.exports = defineScenario(…)`.',
  'unknown-field': 'There is no field `{field}`. The fields here are: {allowed}.',
  'misspelt-field': 'There is no field `{field}`. Did you mean `{near}`?',
  'bad-whole-number': '`{name}` cannot be {value}. It takes a whole number from {min} to {max}.',
  'bad-title': '`title` takes a text of 1 to {limit} characters.',
  'bad-topology':
    '`topology` cannot be {value}. Import one of these from `faultline`, and call it: `single()`, `replicas(n)`, `independent(n)`, `sentinel()` or `cluster()`.',
  'bad-options':
    'The options of a topology cannot be {value}. They are an object, as in `sentinel({ downAfterMs: 1000 })`.',
  'bad-config':
    "`{field}` cannot be {value}. Settings are texts or numbers, as in redis.conf: `config: { appendonly: 'yes', hz: 20 }`.",
  'bad-setting': '{cause}',
  'bad-params':
    '`{field}` cannot be {value}. Parameters are finite numbers, as in `params: { likes: 100 }`. Keep anything else in a constant.',
  'no-clients': '`clients` needs at least one function, by its name, as in `clients: { A: work, B: work }`.',
  'not-function': '`{field}` cannot be {value}. It takes a function, which Faultline calls with the context.',
  generator: '`{field}` is a generator, whose body would never run. Make it an `async` function.',
  'too-many': '`{field}` has {count} entries, and the limit is {limit}.',
  'bad-name':
    '“{name}” cannot be a name in `--fault` or `--set`. Use up to {limit} letters, digits and the signs `_ . : -`, and start with a letter or a digit.',
  'taken-by-clients':
    'A client cannot be called “{name}”, which Faultline keeps for a server or for `verify`. Give it another name.',
  'taken-by-params':
    'A parameter cannot be called “{name}”, which has a meaning of its own in the address of a page. Give it another name.',
  'taken-by-objects': 'Every JavaScript object already has a “{name}”. Choose another name.',
  'real-work':
    'The code began real asynchronous work ({name}), which calls back at a real time, so the run cannot repeat. Use the synchronous form of that call, or stand in for it with `sleep`.',
  'does-not-repeat':
    'The run does not repeat, so its result proves nothing. With the same seed and faults, two runs first differ here:\n  {first}\n  {second}\n{cause}',
  'suspect-clock':
    'Those look like readings of the real clock. Take the time from the global `Date` or `performance`, and not from a file or from code made with `Function`.',
  'suspect-leftover':
    'Later runs agree with each other, so the first probably left state outside its process, as on a built-in prototype, or a file changed after it. Keep state in your own modules.',
  'suspect-outside':
    'Every run differs, so the code probably reads something from outside its process: a file that keeps changing, a counter on a built-in object, or a real clock or source of randomness.',
  'load-exited':
    'The file called `process.exit` as it loaded. Import the module that holds your logic, without the one that starts the program.',
  'bad-note': 'The value of a `note` must be JSON ({cause}). Note a string or a plain object instead.',
  'load-failed': 'Loading the file failed: {cause}',
  'load-stuck':
    'The file had not loaded after {limitMs} of simulated time. A top-level `await` waits for something that does not come: move it into a client’s function.',
  'writes-file':
    'The code writes to the disk with {name}, and each run would change what the next one reads. Record what it would write with `note`, or log to the console.',
  'random-key': 'The code makes a key with {name}, which no seed can repeat. Load a fixed key instead.',
  'other-host':
    'The code connects to {address}, which is none of the simulated Redis servers. Take the address from `servers`, or stand in for that service with `note` and `sleep`.',
  'past-simulation':
    "The code went around the simulation to Node's real network, and asked for {address}. Nothing was sent. Reach Redis through the `net` module, and stand in for any other service with `note` and `sleep`.",
  'unix-socket':
    'The code connects to the Unix socket {path}. The simulated servers have only TCP: take a host and a port from `servers`.',
  tls: 'The code opens a TLS connection with {name}. The simulated servers speak plain TCP: use `redis://` in place of `rediss://`, or leave out the `tls` option. `REDIS_URL` has such an address.',
  'http-call':
    'The code makes an HTTP request with {name}. Only Redis is simulated: stand in for that service with `note` and `sleep`.',
  listens:
    'The code starts a server with `listen`, and nothing in a run could call it. Import the module that holds your handlers, without the one that listens, and call them from a client.',
  'not-simulated': 'The code uses {name}, which is not simulated. Stand in for it with `note` and `sleep`.',
}

// Node's modules that keep no time and reach nothing. The build bundles this file as the library `node`.
const util = require('util')
const { inspect, format } = require('node-inspect-extracted')
const { md5, sha1 } = require('@noble/hashes/legacy.js')
const { sha224, sha256, sha384, sha512 } = require('@noble/hashes/sha2.js')

// Its own are from before `Map`, and `assert` takes them as it loads.
Object.assign(util, { inspect, format })

module.exports = {
  util,
  assert: require('assert'),
  buffer: require('buffer'),
  events: require('events'),
  path: require('path-browserify'),
  stream: require('readable-stream'),
  string_decoder: require('string_decoder'),
  url: require('url'),
  hashes: { md5, sha1, sha224, sha256, sha384, sha512 },
}

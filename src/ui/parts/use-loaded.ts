import { useEffect, useState } from 'react'

/** What `load` gives for `key`: undefined until it is there. A failure goes to the nearest `Boundary`. */
export function useLoaded<Key, Value>(load: (key: Key) => Promise<Value>, key: Key): Value | undefined {
  const [loaded, setLoaded] = useState<{ key: Key; value?: Value; error?: unknown }>()
  useEffect(() => {
    let isWanted = true
    load(key).then(
      (value) => isWanted && setLoaded({ key, value }),
      (error: unknown) => isWanted && setLoaded({ key, error }),
    )
    return () => void (isWanted = false)
  }, [load, key])
  if (!loaded || loaded.key !== key) return undefined
  if (loaded.error) throw loaded.error
  return loaded.value
}

const files = import.meta.glob<string>('../../assets/textures/starter/*.png', {
  query: '?url',
  import: 'default',
  eager: true,
})

/** The addresses of the textures that come with the editor, by name. */
export const STARTER_TEXTURES: ReadonlyMap<string, string> = new Map(
  Object.entries(files).map(([path, url]) => [path.replace(/^.*\/textures\/(.*)\.png$/, '$1'), url]),
)

/** The PNG file of the starter texture with this `getTextureKey`; `null` if there is none. */
export async function readStarterTexture(key: string): Promise<Uint8Array | null> {
  const url = STARTER_TEXTURES.get(key)
  return url ? (await fetch(url)).bytes() : null
}
